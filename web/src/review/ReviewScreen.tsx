import { ChevronLeft, ChevronRight, Eye, Microscope, RotateCcw } from "lucide";
import type { JSX } from "preact";
import type { Judgement, ReviewView } from "../../generated/core";
import { useKeys } from "../app/keys";
import { useVisit } from "../app/visit";
import { atMove, percent, say, t } from "../app/words";
import { Board } from "../board/Board";
import { blankBoard } from "../board/Picture";
import { Status, StoneIcon } from "../board/Status";
import { Button, Layout } from "../ui/controls";
import { Chart } from "./Chart";
import * as review from "./controller";

const KEYS = {
  ArrowLeft: () => review.step(-1),
  ArrowRight: () => review.step(1),
  Home: () => review.goTo(0),
  End: () => review.goTo(Number.MAX_SAFE_INTEGER),
};

function TrialStatus({ trial, move }: { trial: review.Trial; move: Judgement }): JSX.Element {
  switch (trial.stage) {
    case "toPlay":
      return <Status side={move.side} text={t("review.find", { point: move.point })} note={t("review.onBoard")} />;
    case "thinking":
      return <Status text={t("play.thinking")} />;
    case "shown": {
      const point = review.board.value?.stones.find(({ number }) => number === 1)?.point ?? "";
      return <Status side={move.side} text={t("review.better", { point })} note={t("review.followNumbers")} />;
    }
    default: {
      const fault = trial.verdict?.fault;
      if (fault) return <Status tone="bad" text={t("review.stillWrong")} note={say(fault)} />;
      return <Status tone="good" text={t("review.right")} />;
    }
  }
}

function CurrentMove({ view }: { view: ReviewView }): JSX.Element {
  const trial = review.trial.value;
  const move = view.moves.find(({ number }) => number === (trial?.number ?? review.at.value));
  if (!view.isDone) {
    return (
      <Status
        text={t("review.working")}
        note={t("review.progress", { done: view.moves.length, count: view.moveCount })}
      />
    );
  }
  if (!move) return <Status text={t("study.start")} />;
  const note = move.fault ? say(move.fault) : t("analysis.blackChance", { chance: percent(move.blackChance) });
  return (
    <>
      {trial ? (
        <TrialStatus trial={trial} move={move} />
      ) : (
        <Status side={move.side} text={say(atMove(move))} note={note} />
      )}
      {move.fault && (
        <div class="buttons even">
          <Button isPrimary label={t("review.try")} icon={RotateCcw} onClick={() => review.tryAgain(move.number)} />
          <Button label={t("review.show")} icon={Eye} onClick={() => review.showBetter(move.number)} />
        </div>
      )}
    </>
  );
}

function Faults({ view }: { view: ReviewView }): JSX.Element {
  const faults = view.moves.filter(({ fault }) => fault);
  const current = review.trial.value?.number ?? review.at.value;
  return (
    <section class="card tabbed">
      <h2>{t("review.found", { count: faults.length })}</h2>
      <ol class="listing scrolling">
        {faults.map((move) => (
          <li key={move.number}>
            <button type="button" aria-current={move.number === current} onClick={() => review.goTo(move.number)}>
              <b>
                <StoneIcon side={move.side} /> {say(atMove(move))}
              </b>
              <span>{move.fault && say(move.fault)}</span>
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function ReviewScreen(): JSX.Element {
  useVisit(review.enter, review.leave);
  useKeys(KEYS);
  const view = review.view.value;
  const board = review.board.value ?? blankBoard({ width: 15, height: 15 });
  const mayPlay = review.trial.value?.stage === "toPlay";
  return (
    <Layout board={<Board board={board} ghost={board.mover} onPoint={mayPlay ? review.play : undefined} />}>
      {view && (
        <>
          <CurrentMove view={view} />
          <Chart view={view} at={review.at.value} onMove={review.goTo} />
          <div class="toolbar">
            <Button isBare label={t("walk.back")} icon={ChevronLeft} keys="←" onClick={KEYS.ArrowLeft} />
            <Button isBare label={t("walk.on")} icon={ChevronRight} keys="→" onClick={KEYS.ArrowRight} />
            <Button label={t("screen.analyse")} icon={Microscope} onClick={review.study} />
          </div>
          {view.isDone && <Faults view={view} />}
        </>
      )}
    </Layout>
  );
}
