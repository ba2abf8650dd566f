import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Message, Terms } from "../../generated/core";
import { causeOf } from "../app/notices";
import { named, playerName, say, t } from "../app/words";
import { LEVELS, levelsWith, OPENINGS, RENJU_OPENINGS, RULES } from "../ui/choices";
import { NameSelect, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { SizeSelects } from "../ui/SizeSelects";
import { begin, terms } from "./controller";

/** Minutes for the game, and seconds more with each move. */
const CLOCKS = ["0+0", "1+0", "3+2", "5+3", "10+5", "20+10", "60+30"];

/** Renju's opening rules bring their rule and board with them. */
function termsOf(opening: string): Partial<Terms> {
  if (RENJU_OPENINGS.includes(opening)) return { opening, rule: "renju", width: 15, height: 15 };
  return { opening: opening === "none" ? null : opening };
}

export function NewGame({ onClose }: { onClose: () => void }): JSX.Element {
  const draft = useSignal(terms.value);
  const fault = useSignal<Message | undefined>(undefined);
  const chosen = draft.value;
  const set = (changes: Partial<Terms>): void => {
    draft.value = { ...draft.value, ...changes };
    fault.value = undefined;
  };
  const [first, second] = chosen.players;
  const isFirst = first === "human";
  const opponent = isFirst ? second : first;
  const start = (): void => {
    begin(chosen).then(onClose, (error: unknown) => {
      fault.value = causeOf(error);
    });
  };
  return (
    <Dialog
      title={t("play.new")}
      onClose={onClose}
      submit={{ label: t("play.start"), run: start }}
      fault={fault.value && say(fault.value)}
    >
      <div class="fields">
        <Select
          label={t("terms.opponent")}
          value={opponent}
          options={["human", ...levelsWith(terms.value.players)]}
          name={(name) => (name === "human" ? t("terms.friend") : say(playerName(name)))}
          onChange={(name) => set({ players: isFirst ? ["human", name] : [name, "human"] })}
        />
        {opponent !== "human" && (
          <Select
            label={t("terms.side")}
            value={isFirst ? "black" : "white"}
            options={["black", "white"] as const}
            name={(side) => t(`terms.${side}`)}
            onChange={(side) => set({ players: side === "black" ? ["human", opponent] : [opponent, "human"] })}
          />
        )}
      </div>
      <div class="fields">
        <NameSelect kind="rule" value={chosen.rule} options={RULES} onChange={(rule) => set({ rule })} />
        <NameSelect
          kind="opening"
          value={chosen.opening ?? "none"}
          options={["none", ...OPENINGS]}
          onChange={(opening) => set(termsOf(opening))}
        />
        <SizeSelects size={chosen} onChange={set} />
        <Select
          label={t("terms.clock")}
          value={`${chosen.minutes}+${chosen.incrementSeconds}`}
          options={CLOCKS}
          name={(clock) => {
            const [minutes = 0, seconds = 0] = clock.split("+").map(Number);
            return t("terms.time", { minutes, seconds });
          }}
          onChange={(clock) => {
            const [minutes = 0, incrementSeconds = 0] = clock.split("+").map(Number);
            set({ minutes, incrementSeconds });
          }}
        />
        {(opponent === "max" || opponent === LEVELS.at(-1)) && (
          <Select
            label={t("terms.thinking")}
            value={chosen.thinkSeconds}
            options={[1, 3, 10, 30]}
            name={(seconds) => t("count.seconds", { count: seconds })}
            onChange={(thinkSeconds) => set({ thinkSeconds })}
          />
        )}
      </div>
      <p class="muted">{named("aboutRule", chosen.rule)}</p>
      {chosen.opening && <p class="muted">{named("aboutOpening", chosen.opening)}</p>}
    </Dialog>
  );
}
