import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Message, Terms } from "../../generated/core";
import { causeOf } from "../app/notices";
import { warns } from "../app/preferences";
import { named, playerName, say, t } from "../app/words";
import { LEVELS, levelsWith, OPENINGS, RENJU_OPENINGS, RULES } from "../ui/choices";
import { Check, NameSelect, Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { SizeSelects } from "../ui/SizeSelects";
import { begin, terms } from "./controller";
import { against, opponentOf, scoreAgainst, suggested } from "./ladder";

/** Minutes for the game, and seconds more with each move. */
const CLOCKS = ["0+0", "1+0", "3+2", "5+3", "10+5", "20+10", "60+30"];

/** Renju's opening rules bring their rule and board with them. */
function termsOf(opening: string): Partial<Terms> {
  if (RENJU_OPENINGS.includes(opening)) return { opening, rule: "renju", width: 15, height: 15 };
  return { opening: opening === "none" ? null : opening };
}

function opponentName(name: string): string {
  if (name === "human") return t("terms.friend");
  return `${say(playerName(name))}${name === suggested.value ? " ★" : ""}`;
}

function aboutLevel(level: string): string {
  const score = scoreAgainst(level);
  const about = score.played > 0 ? t("ladder.score", { level: [playerName(level)], ...score }) : t("ladder.about");
  return suggested.value ? `${about} ${t("ladder.suggested", { level: [playerName(suggested.value)] })}` : about;
}

export function NewGame({ onClose }: { onClose: () => void }): JSX.Element {
  const draft = useSignal(terms.value);
  const fault = useSignal<Message | undefined>(undefined);
  const chosen = draft.value;
  const set = (changes: Partial<Terms>): void => {
    draft.value = { ...draft.value, ...changes };
    fault.value = undefined;
  };
  const isFirst = chosen.players[0] === "human";
  const opponent = opponentOf(chosen);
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
          name={opponentName}
          onChange={(name) => set(against(chosen, name))}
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
      {opponent !== "human" && <p class="muted">{aboutLevel(opponent)}</p>}
      <Check label={t("settings.warns")} setting={warns} />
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
