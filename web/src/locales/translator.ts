// Putting messages into words. The patterns are in ICU's format.

import { IntlMessageFormat } from "intl-messageformat";
import type { Message } from "../../generated/core";
import english from "./en.json";

export type Catalogue = Record<string, string>;

const ENGLISH: Catalogue = english;
const catalogues = new Map<string, Catalogue>();

/** Only English is built in. The page and the worker are each given the other languages as they are used. */
export function addCatalogue(locale: string, catalogue: Catalogue): void {
  catalogues.set(locale, catalogue);
}

/** A message that a language lacks, or has from an older version with other gaps, is said in English. */
export function translator(locale: string): (message: Message) => string {
  const formats = new Map<string, IntlMessageFormat>();
  const lists = new Intl.ListFormat(locale);
  const fill = (pattern: string, values: Record<string, string | number>): string => {
    const format = formats.get(pattern) ?? new IntlMessageFormat(pattern, locale);
    formats.set(pattern, format);
    return String(format.format(values));
  };
  const say = ({ key, args }: Message): string => {
    const values: Record<string, string | number> = {};
    for (const [name, value] of Object.entries(args)) {
      values[name] = Array.isArray(value) ? lists.format(value.map(say)) : value;
    }
    const fallback = ENGLISH[key] ?? key;
    try {
      return fill(catalogues.get(locale)?.[key] ?? fallback, values);
    } catch {
      return fill(fallback, values);
    }
  };
  return say;
}
