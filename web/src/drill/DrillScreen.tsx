import { ArrowRight, Eye, Microscope, Repeat } from "lucide";
import type { JSX } from "preact";
import type { DrillView } from "../../generated/core";
import { useKeys } from "../app/keys";
import { go } from "../app/route";
import { useVisit } from "../app/visit";
import { say, t } from "../app/words";
import { Board, Hint } from "../board/Board";
import { At, blankBoard } from "../board/Picture";
import { Status } from "../board/Status";
import type { Entry } from "../storage/database";
import { Button, Layout, Select } from "../ui/controls";
import { titleOf } from "../ui/headings";
import * as drill from "./controller";

const KEYS = { s: drill.showAnswer, n: drill.next };
const TONES = { asking: undefined, stopped: "bad", lineDone: "good", finished: "good" } as const;

function DrillBoard({ view }: { view: DrillView }): JSX.Element {
  const { board, status, answers, wrong } = view;
  const mayPlay = status === "asking" || status === "stopped";
  return (
    <Board board={board} ghost={board.mover} onPoint={mayPlay ? drill.play : undefined}>
      {answers.map((point) => (
        <Hint key={point} board={board} point={point} />
      ))}
      {wrong && (
        <At board={board} point={wrong} class="astray">
          <path d="M-8-8 8 8M8-8-8 8" />
        </At>
      )}
    </Board>
  );
}

function Question({ view }: { view: DrillView }): JSX.Element {
  const { status, comments } = view;
  const [text, note] = drill.told(view).map(say);
  const isOver = status === "lineDone" || status === "finished";
  return (
    <>
      <Status side={isOver ? undefined : drill.side.value} tone={TONES[status]} text={text} note={note} />
      <div class="buttons actions">
        <Button label={t("drill.answer")} icon={Eye} keys="S" isDisabled={status !== "asking"} onClick={KEYS.s} />
        <Button
          isPrimary={status === "lineDone"}
          label={t("drill.next")}
          icon={ArrowRight}
          keys="N"
          isDisabled={!isOver}
          onClick={KEYS.n}
        />
        <Button isPrimary={status === "finished"} label={t("drill.all")} icon={Repeat} onClick={drill.practise} />
      </div>
      {comments.length > 0 && (
        <section class="card drill-comments">
          {comments.map(([point, comment]) => (
            <p key={point}>
              {point && <b>{point} </b>}
              {comment}
            </p>
          ))}
        </section>
      )}
    </>
  );
}

function Progress({ entry, view }: { entry: Entry; view: DrillView | undefined }): JSX.Element {
  const counts = view && t("drill.counts", { due: view.due, fresh: view.fresh, known: view.known });
  return (
    <section class="card">
      <h2>{titleOf(entry.heading)}</h2>
      {view && (
        <>
          <progress aria-label={counts} value={view.known} max={view.due + view.fresh + view.known} />
          <p class="muted">{counts}</p>
          {view.isCut && <p class="muted">{t("drill.cut")}</p>}
        </>
      )}
      <div class="fields">
        <Select
          label={t("terms.side")}
          value={drill.side.value}
          options={["black", "white"] as const}
          name={(side) => t(`side.${side}`)}
          onChange={drill.chooseSide}
        />
        {(entry.path?.length ?? 0) > 0 && (
          <Select
            label={t("drill.lines")}
            value={drill.isBranch.value ? "branch" : "whole"}
            options={["whole", "branch"] as const}
            name={(lines) => t(`drill.${lines}`)}
            onChange={(lines) => drill.chooseBranch(lines === "branch")}
          />
        )}
      </div>
    </section>
  );
}

export function DrillScreen(): JSX.Element {
  useVisit(drill.enter);
  useKeys(KEYS);
  const view = drill.view.value;
  const entry = drill.study.value?.entry;
  const obstacle = drill.obstacle.value;
  return (
    <Layout board={view ? <DrillBoard view={view} /> : <Board board={blankBoard({ width: 15, height: 15 })} />}>
      {view ? <Question view={view} /> : <p class="muted">{obstacle ? say(obstacle) : t("play.loading")}</p>}
      {entry && (
        <>
          <Progress entry={entry} view={view} />
          <div class="buttons even">
            <Button label={t("drill.back")} icon={Microscope} onClick={() => go("analyse", entry.id)} />
          </div>
        </>
      )}
    </Layout>
  );
}
