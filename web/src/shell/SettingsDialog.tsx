import type { JSX } from "preact";
import { language, showsNumbers, theme } from "../app/preferences";
import { t } from "../app/words";
import { catalogues } from "../locales/translator";
import { Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";

export function SettingsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title={t("settings.title")} onClose={onClose}>
      <Select
        label={t("settings.language")}
        value={language.value}
        options={["", ...catalogues.keys()]}
        name={(tag) => catalogues.get(tag)?.language ?? t("settings.system")}
        onChange={(tag) => {
          language.value = tag;
        }}
      />
      <Select
        label={t("settings.theme")}
        value={theme.value}
        options={["system", "light", "dark"] as const}
        name={(name) => t(`settings.${name}`)}
        onChange={(name) => {
          theme.value = name;
        }}
      />
      <label class="check">
        <input
          type="checkbox"
          checked={showsNumbers.value}
          onChange={(event) => {
            showsNumbers.value = event.currentTarget.checked;
          }}
        />
        {t("settings.numbers")}
      </label>
      <p class="muted">{t("settings.about")}</p>
    </Dialog>
  );
}
