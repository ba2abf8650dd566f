import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Listed } from "../../generated/core";
import { say, t } from "../app/words";
import { ENCODINGS, RULES, SIDES } from "../ui/choices";
import { Button, NameSelect, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { factsOf, titleOf } from "../ui/headings";
import { explore, importAll, isReading, MOST_IMPORTED, open, type Question, question, reread } from "./opening";

function Readings({ asked }: { asked: Question }): JSX.Element {
  const { rule, size, encoding } = asked.reading;
  const sizes = new Set(["", ...SIDES.map((side) => `${side}x${side}`), size ?? ""]);
  return (
    <div class="fields">
      {typeof asked.input !== "string" && (
        <NameSelect
          kind="encoding"
          value={encoding ?? ""}
          options={["", ...ENCODINGS]}
          onChange={(name) => reread(asked, { encoding: name || null })}
        />
      )}
      <NameSelect
        kind="rule"
        value={rule ?? ""}
        options={["", ...RULES]}
        onChange={(name) => reread(asked, { rule: name || null })}
      />
      <Select
        label={t("files.board")}
        value={size ?? ""}
        options={[...sizes]}
        name={(name) => name.replace("x", "×") || t("files.asStated")}
        onChange={(name) => reread(asked, { size: name || null })}
      />
    </div>
  );
}

function Games({ asked, games }: { asked: Question; games: Listed[] }): JSX.Element {
  const count = asked.count ?? 0;
  return (
    <>
      <p>{isReading.value ? t("files.reading") : t("files.holds", { count })}</p>
      <div class="buttons even">
        <Button label={t("files.explore")} onClick={() => explore([asked.input], asked.reading)} />
        {count <= MOST_IMPORTED && <Button label={t("files.importAll")} onClick={() => importAll(asked)} />}
      </div>
      <ol class="listing">
        {games.map((listed, index) => (
          <li key={index}>
            <button type="button" onClick={() => open(asked, index)}>
              <b>{"game" in listed ? titleOf(listed.game) : t("files.damaged")}</b>
              <span>{"game" in listed ? factsOf(listed.game) : say(listed.fault)}</span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}

export function OpenDialog({ asked }: { asked: Question }): JSX.Element {
  const number = useSignal(1);
  const { input, games, fault, sample, count = 0 } = asked;
  const needsNumber = games !== undefined && games.length < count;
  const submit = { label: t("files.openNow"), run: () => open(asked, needsNumber ? number.value - 1 : undefined) };
  const needsEncoding = fault?.key === "cause.undecodable";
  return (
    <Dialog
      title={typeof input === "string" ? t("files.paste") : input.name}
      onClose={() => {
        question.value = undefined;
      }}
      submit={games && !needsNumber ? undefined : submit}
      fault={fault && !needsEncoding ? t("files.fault", { cause: [fault] }) : undefined}
    >
      {typeof input === "string" && !games && (
        <label class="field">
          <span>{t("files.pasteHere")}</span>
          <textarea
            rows={4}
            value={input}
            onInput={(event) => {
              question.value = { reading: asked.reading, input: event.currentTarget.value };
            }}
          />
        </label>
      )}
      {needsEncoding && <p>{t("files.needsEncoding")}</p>}
      {(!games || fault) && <Readings asked={asked} />}
      {sample && <blockquote>{sample}</blockquote>}
      {games && <Games asked={asked} games={games} />}
      {needsNumber && (
        <label class="field">
          <span>{t("files.number")}</span>
          <input
            type="number"
            required
            min={1}
            max={count}
            value={number.value}
            onInput={(event) => {
              number.value = event.currentTarget.valueAsNumber;
            }}
          />
        </label>
      )}
    </Dialog>
  );
}
