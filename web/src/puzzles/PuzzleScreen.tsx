import { ArrowRight, Eye, Lightbulb, Microscope, RotateCcw } from "lucide";
import type { JSX } from "preact";
import type { AttemptView, PuzzleTask } from "../../generated/core";
import { useKeys } from "../app/keys";
import { useVisit } from "../app/visit";
import { say, t } from "../app/words";
import { Board, Hint } from "../board/Board";
import { blankBoard } from "../board/Picture";
import { Status } from "../board/Status";
import { Button, Layout, NameSelect, Select } from "../ui/controls";
import * as puzzles from "./controller";

const KEYS = { h: puzzles.hint, r: puzzles.retry, s: puzzles.showSolution, n: puzzles.next };

function stars(grade: number): string {
  return "★".repeat(grade) + "☆".repeat(5 - grade);
}

function Task({ task, view }: { task: PuzzleTask; view: AttemptView }): JSX.Element {
  const result = puzzles.results.value.get(task.key)?.result;
  const number = t("puzzle.number", { number: puzzles.index.value + 1 });
  const facts = [number, stars(task.grade), result && t(`puzzle.result.${result}`)].filter(Boolean).join(" · ");
  if (puzzles.solution.value)
    return <Status side={task.side} text={t("puzzle.solution")} note={t("review.followNumbers")} />;
  if (view.status === "solved") return <Status tone="good" text={t("puzzle.solved")} note={facts} />;
  if (view.status === "failed") return <Status tone="bad" text={t("puzzle.failed")} note={t("puzzle.refutation")} />;
  const text = say(puzzles.taskOf(task));
  const note = view.status === "thinking" ? t("play.thinking") : view.isProven ? facts : t("puzzle.unproven");
  return <Status side={task.side} text={text} note={note} />;
}

function Progress(): JSX.Element {
  const results = puzzles.results.value;
  const chosen = puzzles.chosen.value;
  const solved = chosen.filter(({ task }) => (results.get(task.key)?.result ?? "failed") !== "failed").length;
  const progress = t("puzzle.progress", { solved, count: chosen.length });
  const mark = (place: number): string => {
    const result = results.get(puzzles.tasks.value[place]?.key ?? "")?.result;
    return result ? ` · ${t(`puzzle.result.${result}`)}` : "";
  };
  return (
    <section class="card">
      <h2>{progress}</h2>
      <progress aria-label={progress} value={solved} max={chosen.length} />
      <div class="fields">
        <NameSelect
          kind="rule"
          value={puzzles.set.value}
          options={["freestyle", "renju"] as const}
          onChange={puzzles.chooseSet}
        />
        <Select
          label={t("puzzle.grade")}
          value={puzzles.grade.value}
          options={[0, 1, 2, 3, 4, 5]}
          name={(grade) => (grade ? stars(grade) : t("explorer.all"))}
          onChange={puzzles.chooseGrade}
        />
      </div>
      <Select
        label={t("puzzle.goTo")}
        value={puzzles.index.value}
        options={chosen.map(({ place }) => place)}
        name={(place) => t("puzzle.number", { number: place + 1 }) + mark(place)}
        onChange={puzzles.choose}
      />
    </section>
  );
}

export function PuzzleScreen(): JSX.Element {
  useVisit(puzzles.enter, puzzles.leave);
  useKeys(KEYS);
  const view = puzzles.view.value;
  const task = puzzles.tasks.value[puzzles.index.value];
  const board = puzzles.solution.value ?? view?.board ?? blankBoard({ width: 15, height: 15 });
  const mayPlay = view?.status === "toPlay" && !puzzles.solution.value;
  const hint = mayPlay && puzzles.showsHint.value && view.hint;
  return (
    <Layout
      board={
        <Board board={board} ghost={board.mover} onPoint={mayPlay ? puzzles.play : undefined}>
          {hint && <Hint board={board} point={hint} />}
        </Board>
      }
    >
      {view && task ? (
        <>
          <Task task={task} view={view} />
          <div class="buttons actions">
            <Button label={t("play.hint")} icon={Lightbulb} keys="H" isDisabled={!mayPlay} onClick={puzzles.hint} />
            <Button
              isPrimary={view.status === "failed"}
              label={t("review.try")}
              icon={RotateCcw}
              keys="R"
              onClick={puzzles.retry}
            />
            <Button label={t("puzzle.solution")} icon={Eye} keys="S" onClick={puzzles.showSolution} />
            <Button
              isPrimary={view.status === "solved"}
              label={t("puzzle.next")}
              icon={ArrowRight}
              keys="N"
              onClick={puzzles.next}
            />
          </div>
          <Progress />
          <Button label={t("screen.analyse")} icon={Microscope} onClick={puzzles.study} />
        </>
      ) : (
        <p class="muted">{t("play.loading")}</p>
      )}
    </Layout>
  );
}
