import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Redo2, Undo2 } from "lucide";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { StudyView } from "../../generated/core";
import { recoveries } from "../app/core";
import { useKeys } from "../app/keys";
import { route } from "../app/route";
import { useReturn, useVisit } from "../app/visit";
import { t } from "../app/words";
import { Board } from "../board/Board";
import { At, blankBoard } from "../board/Picture";
import { Button, Layout } from "../ui/controls";
import * as analysis from "./analysis";
import { commitComment, enter, refresh, run, view as shown } from "./controller";
import { EditTab } from "./EditTab";
import { Chances, EnginePanel, EvaluationBar } from "./EnginePanel";
import { ExplorerTab } from "./ExplorerTab";
import { FileTab } from "./FileTab";
import { MovesTab } from "./MovesTab";
import { OpeningTab } from "./OpeningTab";
import { showTab, TABS, tab } from "./tab";
import { commandAt, tool } from "./tools";

function undo(): void {
  if (shown.value?.canUndo) run({ do: "undo" });
}

function redo(): void {
  if (shown.value?.canRedo) run({ do: "redo" });
}

const KEYS = {
  ArrowLeft: () => run({ do: "back" }),
  ArrowRight: () => run({ do: "on" }),
  ArrowDown: () => run({ do: "other" }),
  ",": () => run({ do: "back" }),
  ".": () => run({ do: "on" }),
  Home: () => run({ do: "start" }),
  End: () => run({ do: "end" }),
  Delete: () => shown.value?.at !== 0 && run({ do: "delete" }),
  Escape: () => analysis.question.value && analysis.stopSolver(),
  "Control+z": undo,
  "Control+y": redo,
  "Control+Shift+z": redo,
  a: analysis.toggle,
  w: () => analysis.ask("win"),
  d: () => analysis.ask("defences"),
  r: () => run({ do: "turn" }),
  m: () => run({ do: "mirror" }),
};

function StudyBoard({ view }: { view: StudyView }): JSX.Element {
  const { board, variations } = view;
  const chosen = tool.value;
  const ghost = chosen === "move" ? board.mover : chosen === "black" || chosen === "white" ? chosen : undefined;
  const unlabelled = variations.filter((point) => !board.labels.some(([at]) => at === point));
  return (
    <Board board={board} ghost={ghost} onPoint={(point) => run(commandAt(board, point, chosen))}>
      {unlabelled.map((point) => (
        <At key={point} board={board} point={point} class={`variation ${board.mover}`}>
          <circle r={6.5} />
        </At>
      ))}
      {chosen === "move" && <Chances board={board} />}
    </Board>
  );
}

function Steps({ view }: { view: StudyView }): JSX.Element {
  const isFirst = view.at === 0;
  return (
    <div class="toolbar steps">
      <Button isBare label={t("walk.start")} icon={ChevronFirst} keys="Home" isDisabled={isFirst} onClick={KEYS.Home} />
      <Button isBare label={t("walk.back")} icon={ChevronLeft} keys="←" isDisabled={isFirst} onClick={KEYS.ArrowLeft} />
      <Button isBare label={t("walk.on")} icon={ChevronRight} keys="→" onClick={KEYS.ArrowRight} />
      <Button isBare label={t("walk.end")} icon={ChevronLast} keys="End" onClick={KEYS.End} />
      <Button isBare label={t("study.undo")} icon={Undo2} keys="Ctrl+Z" isDisabled={!view.canUndo} onClick={undo} />
      <Button isBare label={t("study.redo")} icon={Redo2} keys="Ctrl+Y" isDisabled={!view.canRedo} onClick={redo} />
    </div>
  );
}

function Tabs({ view }: { view: StudyView }): JSX.Element {
  const card = useRef<HTMLElement>(null);
  // On a phone the whole panel scrolls, and a tab begins at its top.
  useEffect(() => {
    card.current?.parentElement?.scrollTo(0, 0);
  }, [tab.value]);
  return (
    <section ref={card} class="card tabbed study-tabs" aria-label={t(`tab.${tab.value}`)}>
      <div class="tabs">
        {TABS.map((name) => (
          <Button key={name} label={t(`tab.${name}`)} isPressed={tab.value === name} onClick={() => showTab(name)} />
        ))}
      </div>
      {tab.value === "moves" && <MovesTab view={view} />}
      {tab.value === "edit" && <EditTab view={view} />}
      {tab.value === "explorer" && <ExplorerTab />}
      {tab.value === "opening" && <OpeningTab board={view.board} />}
      {tab.value === "file" && <FileTab view={view} />}
    </section>
  );
}

export function StudyScreen(): JSX.Element {
  useVisit(enter, commitComment);
  // Each visit ends the engine's job, so it starts again.
  useEffect(analysis.follow, [route.value, recoveries.value]);
  useReturn(refresh);
  useKeys(KEYS);
  const view = shown.value;
  const board = view ? <StudyBoard view={view} /> : <Board board={blankBoard({ width: 15, height: 15 })} />;
  return (
    <Layout
      board={
        <>
          {board}
          <EvaluationBar />
        </>
      }
    >
      {view ? (
        <>
          <Steps view={view} />
          <EnginePanel board={view.board} />
          <Tabs view={view} />
        </>
      ) : (
        <p class="muted">{t("play.loading")}</p>
      )}
    </Layout>
  );
}
