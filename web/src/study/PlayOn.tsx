import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Side, StudyView, Terms } from "../../generated/core";
import { call } from "../app/core";
import { go } from "../app/route";
import { playerName, say, t } from "../app/words";
import { terms as usualTerms } from "../play/controller";
import { newId, save } from "../storage/records";
import { levelsWith } from "../ui/choices";
import { Select } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { queue } from "./controller";

/** Lists a game that goes on from the position, without clocks, and opens it. */
function playOn({ board }: StudyView, side: Side, level: string): void {
  void queue.run(async () => {
    const { rule, width, height, stones } = board;
    const players: Terms["players"] = side === "black" ? ["human", level] : [level, "human"];
    const terms = { ...usualTerms.value, rule, width, height, players, opening: null, minutes: 0, incrementSeconds: 0 };
    const heading = { title: null, players, event: null, date: null, scoreLine: null, moves: stones.length };
    const sgf = await call((core) => core.study.positionSgf());
    const facts = { rule, heading, terms, isFromPosition: stones.length > 0 };
    const { entry } = await save({ id: newId(), kind: "game", revision: "", updated: 0, ...facts }, sgf);
    go("play", entry.id);
  });
}

export function PlayOn({ view, onClose }: { view: StudyView; onClose: () => void }): JSX.Element {
  const level = useSignal(usualTerms.value.players.find((player) => player !== "human") ?? "1");
  const side = useSignal(view.board.mover);
  const start = (): void => {
    playOn(view, side.value, level.value);
    onClose();
  };
  return (
    <Dialog title={t("study.playOn")} onClose={onClose} submit={{ label: t("play.start"), run: start }}>
      <div class="fields">
        <Select<string>
          label={t("terms.opponent")}
          value={level.value}
          options={levelsWith(usualTerms.value.players)}
          name={(name) => say(playerName(name))}
          onChange={(name) => {
            level.value = name;
          }}
        />
        <Select
          label={t("terms.side")}
          value={side.value}
          options={["black", "white"] as const}
          name={(name) => t(`side.${name}`)}
          onChange={(name) => {
            side.value = name;
          }}
        />
      </div>
    </Dialog>
  );
}
