import { Crosshair, Pause, Play, Shield, Square } from "lucide";
import type { JSX } from "preact";
import type { BoardView, ScoredLine } from "../../generated/core";
import { compact, percent, say, t } from "../app/words";
import { aimNote } from "../board/Board";
import { At, RADIUS } from "../board/Picture";
import { Button } from "../ui/controls";
import * as analysis from "./analysis";
import { run } from "./controller";
import * as stage from "./stage";

export function verdict({ forcedIn, chance }: Pick<ScoredLine, "forcedIn" | "chance">): string {
  if (forcedIn === null) return percent(chance);
  return t(forcedIn > 0 ? "analysis.winIn" : "analysis.lossIn", { count: Math.abs(forcedIn) });
}

/** The chance after each of the best moves, on its point. */
export function Chances({ board }: { board: BoardView }): JSX.Element {
  const advised = analysis.advice.value?.marks.map(({ point, worth }) => ({ ...worth, moves: [point] })) ?? [];
  const searched = analysis.lines.value.map((line) => ({ ...line, isSettled: true }));
  const shown = stage.asked.value ? advised : searched;
  const lines = analysis.isOn.value ? shown : [];
  return (
    <>
      {lines.map((line, rank) => (
        <At
          key={line.moves[0]}
          board={board}
          point={line.moves[0] ?? "a1"}
          class={rank === 0 ? "chance best" : "chance"}
        >
          <circle r={RADIUS} />
          <text class={line.forcedIn === null && line.isSettled ? undefined : "small"}>
            {line.forcedIn === null ? Math.round(100 * line.chance) : verdict(line)}
            {!line.isSettled && "?"}
          </text>
        </At>
      ))}
    </>
  );
}

export function EvaluationBar(): JSX.Element {
  const chance = analysis.report.value?.lines[0]?.blackChance;
  const label = chance === undefined ? t("analysis.noValue") : t("analysis.blackChance", { chance: percent(chance) });
  return (
    <div class="evaluation" role="img" aria-label={label} title={label} data-idle={chance === undefined}>
      <div style={{ width: percent(chance ?? 0.5) }} />
    </div>
  );
}

function Figures({ board }: { board: BoardView }): JSX.Element {
  const { depth, lines } = analysis.report.value ?? {};
  const nodes = compact(analysis.progress.value?.nodes ?? 0);
  const mover = t("task.move", { side: t(`side.${board.mover}`) });
  const draw = lines?.[0]?.drawChance;
  let figures = "";
  if (aimNote.value) figures = say(aimNote.value);
  else if (analysis.question.value) figures = t("analysis.solving", { nodes });
  else if (depth && !stage.asked.value)
    figures = t("analysis.figures", { depth, nodes }) + (draw ? t("analysis.draw", { chance: percent(draw) }) : "");
  return (
    <p class="figures" data-busy={analysis.isBusy.value}>
      <strong>{board.isOver ? t("analysis.over") : mover}</strong>
      <span>{figures}</span>
    </p>
  );
}

function Lines(): JSX.Element {
  const lines = analysis.lines.value;
  // The rows keep their room, so that nothing below them jumps.
  return (
    <ol class="lines" aria-label={t("analysis.lines")} style={{ "--rows": analysis.lineCount.value }}>
      {lines.map((line) => (
        <li key={line.moves[0]}>
          <button type="button" onClick={() => run({ do: "play", point: line.moves[0] ?? "" })}>
            <b>{verdict(line)}</b>
            <span>{line.moves.slice(0, 16).join(" ")}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

export function EnginePanel({ board }: { board: BoardView }): JSX.Element {
  const isOn = analysis.isOn.value;
  const question = analysis.question.value;
  const solverButton = (kind: "win" | "defences", icon: typeof Shield, keys: string): JSX.Element =>
    question === kind ? (
      <Button isPrimary label={t("analysis.stop")} icon={Square} keys="Esc" onClick={analysis.stopSolver} />
    ) : (
      <Button
        label={t(`analysis.${kind}`)}
        icon={icon}
        keys={keys}
        isDisabled={board.isOver || question !== undefined}
        onClick={() => analysis.ask(kind)}
      />
    );
  return (
    <section class="card engine" aria-label={t("analysis.engine")}>
      <div class="row">
        <Button
          isBare
          label={t(isOn ? "analysis.pause" : "analysis.start")}
          icon={isOn ? Pause : Play}
          keys="A"
          onClick={analysis.toggle}
        />
        <Figures board={board} />
        <select
          aria-label={t("analysis.lineCount")}
          value={analysis.lineCount.value}
          onChange={(event) => {
            analysis.lineCount.value = Number(event.currentTarget.value);
          }}
        >
          {[1, 2, 3, 5, 8].map((count) => (
            <option key={count} value={count}>
              {t("count.lines", { count })}
            </option>
          ))}
        </select>
      </div>
      {(isOn || analysis.report.value) && !stage.asked.value && <Lines />}
      <div class="buttons even">
        {solverButton("win", Crosshair, "W")}
        {solverButton("defences", Shield, "D")}
      </div>
      {analysis.finding.value && <p class="finding">{say(analysis.finding.value)}</p>}
    </section>
  );
}
