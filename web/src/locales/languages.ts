export interface Language {
  /** Its BCP 47 tag, which is also the name of its JSON file in this folder. */
  tag: string;
  /** In the language itself. */
  name: string;
  /** Whether a language model has translated it, and no native speaker has checked that. */
  isByModel: boolean;
}

export const LANGUAGES: readonly Language[] = [
  { tag: "en", name: "English", isByModel: false },
  { tag: "zh-Hans", name: "简体中文", isByModel: true },
  { tag: "ja", name: "日本語", isByModel: true },
  { tag: "ko", name: "한국어", isByModel: true },
  { tag: "ru", name: "Русский", isByModel: true },
  { tag: "vi", name: "Tiếng Việt", isByModel: true },
];

/** The first of the `wanted` languages that there is a file for, in whatever script. */
export function bestLocale(wanted: readonly string[]): string {
  const offered = LANGUAGES.map(({ tag }) => ({ tag, full: inFull(tag) }));
  for (const asked of wanted.map(inFull)) {
    const alike = offered.filter(({ full }) => full?.language === asked?.language);
    const best = alike.find(({ full }) => full?.script === asked?.script) ?? alike[0];
    if (best) return best.tag;
  }
  return "en";
}

/** Browsers also report what is no tag, such as `C` and `en-US@posix`. */
function inFull(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag).maximize();
  } catch {
    return undefined;
  }
}
