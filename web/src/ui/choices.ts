// What the menus offer, by the core's names.

export const RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"] as const;
export const LEVELS = ["beginner", "five-tuple", "club", "expert", "max"] as const;
export const OPENINGS = [
  "swap2",
  "swap",
  "swap-3",
  "pro",
  "long-pro",
  "rif",
  "yamaguchi",
  "soosyrv-8",
  "taraguchi-10",
] as const;
export const SIDES = Array.from({ length: 21 }, (_, index) => 5 + index);
export const ENCODINGS = ["utf-8", "gbk", "big5", "shift_jis", "euc-kr", "windows-1251", "windows-1252"] as const;
