// What the menus offer, by the core's names.

export const RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"] as const;
export const LEVELS = Array.from({ length: 20 }, (_, index) => String(index + 1));
/** The menu offers only `five-tuple` of these, but stored games and settings have them all. */
export const NAMED_LEVELS = ["beginner", "five-tuple", "club", "expert", "max"];

/** The levels of a menu, with any among the `chosen` players that it would lack. */
export function levelsWith(chosen: readonly string[]): string[] {
  return [...new Set([...LEVELS, "five-tuple", ...chosen])].filter((name) => name !== "human");
}

export const RENJU_OPENINGS: readonly string[] = ["rif", "yamaguchi", "soosyrv-8", "taraguchi-10"];
export const OPENINGS = ["swap2", "swap", "swap-3", "pro", "long-pro", ...RENJU_OPENINGS];
export const SIDES = Array.from({ length: 21 }, (_, index) => 5 + index);
export const ENCODINGS = ["utf-8", "gbk", "big5", "shift_jis", "euc-kr", "windows-1251", "windows-1252"] as const;
