// The user's language. Its file is downloaded when it is first used, and the browser keeps a copy for offline use.

import { computed, signal } from "@preact/signals";
import { bestLocale } from "../locales/languages";
import { addCatalogue, type Catalogue } from "../locales/translator";
import { language, recall, remember } from "./preferences";

interface Copy {
  /** It changes with the file's contents. */
  path: string;
  catalogue: Catalogue;
}

const URLS = import.meta.glob<string>(["../locales/*.json", "!**/en.json"], {
  eager: true,
  query: "?url",
  import: "default",
});

export const wantedLocale = computed(() => bestLocale(language.value ? [language.value] : navigator.languages));
/** The language of the page, which is the wanted one once that has arrived. */
export const spoken = signal<{ locale: string; catalogue: Catalogue }>({ locale: "en", catalogue: {} });

/** Speaks the wanted language as soon as it can, and says whether it does. An older copy serves meanwhile. */
export async function speakWanted(): Promise<boolean> {
  const locale = wantedLocale.peek();
  const path = URLS[`../locales/${locale}.json`];
  const copy = path ? recall<Copy>(`words.${locale}`) : undefined;
  if (!path || copy) speak(locale, copy?.catalogue ?? {});
  if (!path || copy?.path === path) return true;
  try {
    const response = await fetch(path);
    if (!response.ok) return copy !== undefined;
    const catalogue: Catalogue = await response.json();
    remember(`words.${locale}`, { path, catalogue } satisfies Copy);
    if (locale === wantedLocale.peek()) speak(locale, catalogue);
    return true;
  } catch {
    return copy !== undefined;
  }
}

function speak(locale: string, catalogue: Catalogue): void {
  addCatalogue(locale, catalogue);
  spoken.value = { locale, catalogue };
}
