import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { StudyView } from "../../generated/core";
import { t } from "../app/words";
import { RULES } from "../ui/choices";
import { NameSelect, TextField } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { namesOf } from "../ui/headings";
import { SizeSelects } from "../ui/SizeSelects";
import { changeDetails, openTyped, record } from "./controller";

interface Props {
  view: StudyView;
  onClose: () => void;
}

export function NewStudy({ view, onClose }: Props): JSX.Element {
  const chosen = useSignal(view.board);
  const { rule, width, height } = chosen.value;
  const set = (changes: Partial<StudyView["board"]>): void => {
    chosen.value = { ...chosen.value, ...changes };
  };
  const start = (): void => {
    openTyped({ rule, size: `${width}x${height}`, setup: "", moves: "" });
    onClose();
  };
  return (
    <Dialog title={t("study.new")} onClose={onClose} submit={{ label: t("play.start"), run: start }}>
      <NameSelect kind="rule" value={rule} options={RULES} onChange={(name) => set({ rule: name })} />
      <div class="fields">
        <SizeSelects size={chosen.value} onChange={set} />
      </div>
    </Dialog>
  );
}

/** The details that can be edited, by their names in SGF. */
const DETAILS = ["GN", "PB", "PW", "EV", "DT"] as const;

export function Details({ view, onClose }: Props): JSX.Element {
  const { title, players, event, date } = record()?.entry.heading ?? view.heading;
  const [black, white] = namesOf(players);
  const initial = { GN: title, PB: black, PW: white, EV: event, DT: date };
  const texts = useSignal(initial);
  const rule = useSignal(view.board.rule);
  const apply = (): void => {
    const changed = DETAILS.filter((name) => texts.value[name] !== initial[name]);
    changeDetails(rule.value, Object.fromEntries(changed.map((name) => [name, texts.value[name]?.trim() ?? ""])));
    onClose();
  };
  return (
    <Dialog title={t("study.details")} onClose={onClose} submit={{ label: t("action.apply"), run: apply }}>
      <div class="fields">
        {DETAILS.map((name) => (
          <TextField
            key={name}
            label={t(`detail.${name}`)}
            value={texts.value[name] ?? ""}
            onInput={(text) => {
              texts.value = { ...texts.value, [name]: text };
            }}
          />
        ))}
        <NameSelect
          kind="rule"
          value={rule.value}
          options={RULES}
          onChange={(name) => {
            rule.value = name;
          }}
        />
      </div>
    </Dialog>
  );
}
