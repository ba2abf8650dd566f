import { ArrowRight, Eye, Lightbulb, Microscope, RotateCcw, Trash2 } from "lucide";
import type { JSX } from "preact";
import type { AttemptView, PuzzleTask } from "../../generated/core";
import { useKeys } from "../app/keys";
import { useVisit } from "../app/visit";
import { named, say, t } from "../app/words";
import { Board, Hint } from "../board/Board";
import { blankBoard } from "../board/Picture";
import { Status } from "../board/Status";
import { Button, Layout, Select } from "../ui/controls";
import * as puzzles from "./controller";

const KEYS = { h: puzzles.hint, r: puzzles.retry, s: puzzles.showSolution, n: puzzles.next };

function stars(grade: number): string {
  return "★".repeat(grade) + "☆".repeat(5 - grade);
}

function Task({ task, view }: { task: PuzzleTask; view: AttemptView }): JSX.Element {
  const result = puzzles.results.value.get(task.key)?.result;
  const number = t("puzzle.number", { number: puzzles.index.value + 1 });
  // The user's own puzzles have no grades.
  const difficulty = task.grade ? stars(task.grade) : task.moves && t("puzzle.length", { count: task.moves });
  const facts = [number, difficulty, result && t(`puzzle.result.${result}`)].filter(Boolean).join(" · ");
  if (puzzles.solution.value)
    return <Status side={task.side} text={t("puzzle.solution")} note={t("review.followNumbers")} />;
  if (view.status === "solved") return <Status tone="good" text={t("puzzle.solved")} note={facts} />;
  if (view.status === "failed") {
    const note = t(task.isDefence ? "puzzle.punishment" : "puzzle.refutation");
    return <Status tone="bad" text={say(puzzles.failure.value)} note={note} />;
  }
  let note = facts;
  if (view.status === "thinking") note = t("play.thinking");
  else if (!view.isProven) note = t("puzzle.unproven");
  else if (task.isDefence && !view.hint) note = t("puzzle.hopeless");
  return <Status side={task.side} text={say(task.task)} note={note} />;
}

function SetSelect(): JSX.Element {
  return (
    <Select
      label={t("puzzle.set")}
      value={puzzles.set.value}
      options={["freestyle", "renju", "own"] as const}
      name={(set) => (set === "own" ? t("puzzle.own", { count: puzzles.own.value.length }) : named("rule", set))}
      onChange={puzzles.chooseSet}
    />
  );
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
        <SetSelect />
        {puzzles.set.value !== "own" && (
          <Select
            label={t("puzzle.grade")}
            value={puzzles.grade.value}
            options={[0, 1, 2, 3, 4, 5]}
            name={(grade) => (grade ? stars(grade) : t("explorer.all"))}
            onChange={puzzles.chooseGrade}
          />
        )}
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
  const isOwn = puzzles.set.value === "own";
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
          <div class="buttons even">
            <Button label={t("screen.analyse")} icon={Microscope} onClick={puzzles.study} />
            {isOwn && <Button label={t("puzzle.remove")} icon={Trash2} onClick={puzzles.remove} />}
          </div>
        </>
      ) : (
        <>
          <p class="muted">{t(isOwn && puzzles.own.value.length === 0 ? "puzzle.noneOwn" : "play.loading")}</p>
          {isOwn && <SetSelect />}
        </>
      )}
    </Layout>
  );
}
