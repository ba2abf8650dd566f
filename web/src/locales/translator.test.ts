import { readdirSync, readFileSync } from "node:fs";
import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";
import { ENCODINGS, NAMED_LEVELS, OPENINGS, RULES } from "../ui/choices";
import english from "./en.json";
import { bestLocale, LANGUAGES } from "./languages";
import { addCatalogue, type Catalogue, translator } from "./translator";

function read(tag: string): Catalogue {
  return JSON.parse(readFileSync(`src/locales/${tag}.json`, "utf8"));
}

function gaps(pattern: string): Set<string> {
  const parts = new IntlMessageFormat(pattern).getAst();
  return new Set(parts.flatMap((part) => (part.type !== 0 && "value" in part ? [part.value] : [])));
}

test("the list of languages names each file", () => {
  const files = readdirSync("src/locales").filter((name) => name.endsWith(".json"));
  expect(LANGUAGES.map(({ tag }) => `${tag}.json`).sort()).toEqual(files.sort());
});

test.each(LANGUAGES)("$tag has every message, with the same gaps", ({ tag }) => {
  const catalogue = read(tag);
  expect(Object.keys(catalogue)).toEqual(Object.keys(english));
  for (const [key, pattern] of Object.entries(english)) expect(gaps(catalogue[key] ?? ""), key).toEqual(gaps(pattern));
});

test("every message of the core's and every name in a menu has words", () => {
  const rust = readdirSync("core/src").map((name) => readFileSync(`core/src/${name}`, "utf8"));
  const keys = [...rust.join().matchAll(/"([a-z]+\.[a-zA-Z]+)"/g)].map(([, key]) => key);
  expect(keys.length).toBeGreaterThan(80);
  const names = {
    rule: RULES,
    aboutRule: RULES,
    player: NAMED_LEVELS,
    opening: OPENINGS,
    aboutOpening: OPENINGS,
    encoding: ENCODINGS,
  };
  for (const [kind, all] of Object.entries(names)) keys.push(...all.map((name) => `${kind}.${name}`));
  expect(keys.filter((key) => !Object.hasOwn(english, key ?? ""))).toEqual([]);
});

test("the first language that there is a file for is taken", () => {
  expect(
    [["fr", "zh-CN", "en"], ["zh-TW"], ["en-AU", "zh"], ["fr"], ["C", "en-US@posix", "zh"]].map(bestLocale),
  ).toEqual(["zh-Hans", "zh-Hans", "en", "en", "zh-Hans"]);
});

test("a message holds others, and what fills a gap stays text", () => {
  addCatalogue("zh-Hans", read("zh-Hans"));
  const parts = ["omission.comments", "omission.times"].map((key) => ({ key, args: {} }));
  expect(translator("zh-Hans")({ key: "remark.leftOut", args: { format: "{<b>}", parts } })).toBe(
    "{<b>} 无法保存以下内容，已省略：注释和用时。",
  );
});

test("Russian declines the sides, and counts in its three forms", () => {
  addCatalogue("ru", read("ru"));
  const say = translator("ru");
  const turns = ["side.black", "side.white"].map((key) =>
    say({ key: "task.move", args: { side: [{ key, args: {} }] } }),
  );
  expect(turns).toEqual(["Ход чёрных", "Ход белых"]);
  const counts = [21, 3, 11].map((count) => say({ key: "count.moves", args: { count } }));
  expect(counts).toEqual(["21 ход", "3 хода", "11 ходов"]);
});

test("what an older copy of a language lacks, or has with other gaps, is said in English", () => {
  addCatalogue("de", { "side.black": "Schwarz", "result.win": "{side} gewinnt" });
  const winner = [{ key: "side.black", args: {} }];
  expect(translator("de")({ key: "result.win", args: { winner } })).toBe("Schwarz wins");
  expect(translator("de")({ key: "result.draw", args: {} })).toBe("The game is drawn");
});
