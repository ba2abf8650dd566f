// Each JSON file in this folder is a language, under the name of its tag. The messages are in ICU's format.

import { IntlMessageFormat } from "intl-messageformat";
import type { Message } from "../../generated/core";

type Catalogue = Record<string, string>;

const files = import.meta.glob<Catalogue>("./*.json", { eager: true, import: "default" });
export const catalogues = new Map(Object.entries(files).map(([path, words]) => [path.slice(2, -5), words]));

/** The first of the `wanted` languages that there is a file for, in whatever script. */
export function bestLocale(wanted: readonly string[]): string {
  const offered = [...catalogues.keys()].map((tag) => ({ tag, full: new Intl.Locale(tag).maximize() }));
  for (const tag of wanted) {
    const { language, script } = new Intl.Locale(tag).maximize();
    const alike = offered.filter(({ full }) => full.language === language);
    const best = alike.find(({ full }) => full.script === script) ?? alike[0];
    if (best) return best.tag;
  }
  return "en";
}

/** A message that a language lacks is said in English. */
export function translator(locale: string): (message: Message) => string {
  const formats = new Map<string, IntlMessageFormat>();
  const lists = new Intl.ListFormat(locale);
  const say = ({ key, args }: Message): string => {
    const pattern = catalogues.get(locale)?.[key] ?? catalogues.get("en")?.[key] ?? key;
    const format = formats.get(key) ?? new IntlMessageFormat(pattern, locale);
    formats.set(key, format);
    const values: Record<string, string | number> = {};
    for (const [name, value] of Object.entries(args)) {
      values[name] = Array.isArray(value) ? lists.format(value.map(say)) : value;
    }
    return String(format.format(values));
  };
  return say;
}
