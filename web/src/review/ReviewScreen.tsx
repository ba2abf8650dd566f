import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Microscope } from "lucide";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Fault, Judgement, ReviewView } from "../../generated/core";
import { useKeys } from "../app/keys";
import { useVisit } from "../app/visit";
import { atMove, percent, say, t } from "../app/words";
import { Board, Evidence } from "../board/Board";
import { blankBoard } from "../board/Picture";
import { Status } from "../board/Status";
import { Button, Layout } from "../ui/controls";
import { Chart } from "./Chart";
import * as review from "./controller";
import { Faults, GradeTag } from "./Faults";

const KEYS = {
  ArrowLeft: () => review.step(-1),
  ArrowRight: () => review.step(1),
  p: () => review.goToFault(-1),
  n: () => review.goToFault(1),
  Home: () => review.goTo(0),
  End: () => review.goTo(Number.MAX_SAFE_INTEGER),
};

function TrialStatus({ trial, move, fault }: { trial: review.Trial; move: Judgement; fault: Fault }): JSX.Element {
  switch (trial.stage) {
    case "toPlay":
      return <Status side={move.side} text={t("review.find", { point: move.point })} note={t("review.onBoard")} />;
    case "thinking":
      return <Status text={t("play.thinking")} />;
    case "betterLine":
      return <Status side={move.side} text={t("review.betterLine")} note={say(fault.advice)} />;
    case "punishment": {
      const note = fault.punishment ? say(fault.punishment) : undefined;
      return <Status text={t("review.punishes", { point: move.point })} note={note} />;
    }
    default: {
      const again = trial.verdict?.fault;
      if (again) return <Status tone="bad" text={t("review.stillWrong")} note={say(again.reason)} />;
      return <Status tone="good" text={t("review.right")} />;
    }
  }
}

function CurrentMove({ view }: { view: ReviewView }): JSX.Element {
  const trial = review.trial.value;
  const move = review.current.value;
  if (!view.isDone) {
    const progress = t("review.progress", { done: view.moves.length, count: view.moveCount });
    return <Status text={t("review.working")} note={progress} />;
  }
  if (!move) return <Status text={t("study.start")} />;
  const { number, side, fault } = move;
  if (!fault) {
    const chance = t("analysis.blackChance", { chance: percent(move.blackChance) });
    return <Status side={side} text={say(atMove(move))} note={move.isInOpening ? t("review.notJudged") : chance} />;
  }
  const heading = (
    <>
      {say(atMove(move))} <GradeTag fault={fault} isWorst={review.isWorst(move)} />
    </>
  );
  const lineButton = (line: review.Line, label: string): JSX.Element => (
    <Button label={label} isPressed={trial?.stage === line} onClick={() => review.toggleLine(number, line)} />
  );
  return (
    <>
      {trial ? (
        <TrialStatus trial={trial} move={move} fault={fault} />
      ) : (
        <Status side={side} text={heading} note={say(fault.reason)} />
      )}
      <div class="buttons">
        <Button isPrimary label={t("review.try")} onClick={() => review.tryAgain(number)} />
        {fault.punishment && lineButton("punishment", t("review.punishment"))}
        {lineButton("betterLine", t("review.show"))}
      </div>
    </>
  );
}

function Steps(): JSX.Element {
  const faultButton = (way: -1 | 1): JSX.Element => (
    <Button
      isBare
      label={t(way < 0 ? "review.previous" : "review.next")}
      icon={way < 0 ? ChevronsLeft : ChevronsRight}
      keys={way < 0 ? "P" : "N"}
      isDisabled={!review.faultBeside(way)}
      onClick={() => review.goToFault(way)}
    />
  );
  return (
    <div class="toolbar">
      {faultButton(-1)}
      <Button isBare label={t("walk.back")} icon={ChevronLeft} keys="←" onClick={KEYS.ArrowLeft} />
      <Button isBare label={t("walk.on")} icon={ChevronRight} keys="→" onClick={KEYS.ArrowRight} />
      {faultButton(1)}
      <Button label={t("screen.analyse")} icon={Microscope} onClick={review.study} />
    </div>
  );
}

function ReviewBoard(): JSX.Element {
  const board = review.board.value ?? blankBoard({ width: 15, height: 15 });
  const trial = review.trial.value;
  const fault = (trial?.stage === "judged" ? trial.verdict : review.current.value)?.fault;
  return (
    <Board board={board} ghost={board.mover} onPoint={trial?.stage === "toPlay" ? review.play : undefined}>
      <Evidence board={board} stones={fault?.stones} />
    </Board>
  );
}

export function ReviewScreen(): JSX.Element {
  useVisit(review.enter, review.leave);
  useKeys(KEYS);
  const view = review.view.value;
  const top = useRef<HTMLDivElement>(null);
  const move = review.current.value;
  // On a phone the list of mistakes lies below what is said of the one that is chosen.
  useEffect(() => {
    if (move?.fault) top.current?.scrollIntoView({ block: "nearest" });
  }, [move?.number, review.choices.value]);
  return (
    <Layout kind="review" board={<ReviewBoard />}>
      {view && (
        <>
          <div class="verdict" ref={top}>
            <CurrentMove view={view} />
          </div>
          <Steps />
          <Chart view={view} at={review.at.value} side={review.side.value} onMove={review.goTo} />
          {view.isDone && <Faults view={view} />}
        </>
      )}
    </Layout>
  );
}
