import type { JSX } from "preact";
import { language, showsNumbers, theme, warns } from "../app/preferences";
import { locale, t } from "../app/words";
import { LANGUAGES, type Language } from "../locales/languages";
import { Check, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

function languageOf(wanted: string): Language | undefined {
  return LANGUAGES.find(({ tag }) => tag === wanted);
}

export function SettingsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title={t("settings.title")} onClose={onClose}>
      <Select
        label={t("settings.language")}
        value={language.value}
        options={["", ...LANGUAGES.map(({ tag }) => tag)]}
        name={(tag) => languageOf(tag)?.name ?? t("settings.system")}
        onChange={(tag) => {
          language.value = tag;
        }}
      />
      {languageOf(locale.value)?.isByModel && <p class="muted">{t("settings.byModel")}</p>}
      <Select
        label={t("settings.theme")}
        value={theme.value}
        options={["system", "light", "dark"] as const}
        name={(name) => t(`settings.${name}`)}
        onChange={(name) => {
          theme.value = name;
        }}
      />
      <Check label={t("settings.numbers")} setting={showsNumbers} />
      <Check label={t("settings.warns")} setting={warns} />
      <p class="muted">{t("settings.about")}</p>
    </Dialog>
  );
}
