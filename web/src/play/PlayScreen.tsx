import { signal } from "@preact/signals";
import { ChartSpline, Flag, Lightbulb, Microscope, Plus, Undo2 } from "lucide";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { PlayView } from "../../generated/core";
import { useKeys } from "../app/keys";
import { useReturn, useVisit } from "../app/visit";
import { named, say, t } from "../app/words";
import { Board, Hint } from "../board/Board";
import { At, blankBoard, Disc } from "../board/Picture";
import { Status } from "../board/Status";
import { reviewGame } from "../review/controller";
import { lookAt } from "../study/controller";
import { Button, Layout } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import * as play from "./controller";
import { NewGame } from "./NewGame";
import { Players } from "./Players";

const dialog = signal<"new" | "resign" | undefined>(undefined);

function show(name: typeof dialog.value): void {
  dialog.value = name;
}

const KEYS = { n: () => show("new"), u: play.undo, "Control+z": play.undo, h: play.askHint };

function choiceName(choice: string): string {
  return choice === "swap" || choice === "stay" || choice === "add" ? t(`choice.${choice}`) : choice;
}

function statusOf(view: PlayView | undefined): string {
  if (!view) return play.earlyMove.value ? t("play.loading") : t("play.yourMove");
  if (!view.turn) return view.result ? say(view.result) : "";
  if (view.turn.isEngine) return t("play.thinking");
  const hasEngine = view.players.some((player) => player !== "human");
  return hasEngine && !view.isInOpening ? t("play.yourMove") : say(view.turn.task);
}

function OpeningSteps({ view }: { view: PlayView }): JSX.Element {
  const choices = view.turn?.isEngine ? [] : (view.turn?.choices ?? []);
  return (
    <section class="card">
      {choices.length > 0 && (
        <div class={choices.length <= 3 ? "buttons even" : "buttons"}>
          {choices.map((choice) => (
            <Button
              key={choice}
              label={choiceName(choice)}
              isPrimary={choice === play.hint.value?.action}
              onClick={() => play.act(choice)}
            />
          ))}
        </div>
      )}
      <h2>{named("opening", view.terms.opening ?? "none")}</h2>
      <p class="muted">{named("aboutOpening", view.terms.opening ?? "none")}</p>
    </section>
  );
}

function Table({ view }: { view: PlayView | undefined }): JSX.Element {
  const board = view?.board ?? blankBoard(play.terms.value);
  const early = view ? undefined : play.earlyMove.value;
  const turn = view?.turn;
  const mayBegin = !early && play.terms.value.players[0] === "human";
  const mayPlace = view ? turn?.isEngine === false && turn.choices.length === 0 : mayBegin;
  const advice = play.hint.value?.action;
  const allowed = mayPlace && turn?.points && turn.points.length < 90 ? turn.points : [];
  return (
    <Board board={board} ghost={board.mover} onPoint={mayPlace ? play.act : undefined}>
      {allowed.map((point) => (
        <At key={`allowed ${point}`} board={board} point={point} class="allowed">
          <circle r={6} />
        </At>
      ))}
      {view?.offers.map((point, index) => (
        <At key={point} board={board} point={point} class="offer on-black">
          <Disc side="black" />
          <text>{index + 1}</text>
        </At>
      ))}
      {early && (
        <At board={board} point={early} class="stone on-black">
          <Disc side="black" />
        </At>
      )}
      {advice && mayPlace && <Hint board={board} point={advice} />}
    </Board>
  );
}

export function PlayScreen(): JSX.Element {
  useVisit(play.enter, play.leave);
  useEffect(play.followVisibility, []);
  useReturn(play.refresh);
  useKeys(KEYS);
  const { view, sgf } = play.state.value ?? {};
  const terms = view?.terms ?? play.terms.value;
  const hasBegun = sgf !== undefined && view !== undefined && view.board.stones.length > 0;
  const isOver = view?.turn === null;
  const facts = [
    named("rule", terms.rule),
    `${terms.width}×${terms.height}`,
    view?.openingName && say(view.openingName),
  ].filter(Boolean);
  const hint = play.hint.value;
  const advice = hint && (hint.action ? t("play.hintIs", { action: choiceName(hint.action) }) : t("play.thinking"));
  const close = (): void => show(undefined);
  return (
    <Layout board={<Table view={view} />}>
      <Players />
      <Status text={statusOf(view)} note={advice ?? facts.join(" · ")} />
      {view?.isInOpening && !isOver && <OpeningSteps view={view} />}
      <div class="buttons actions">
        {isOver && hasBegun ? (
          <Button isPrimary label={t("play.review")} icon={ChartSpline} onClick={() => reviewGame(sgf, [])} />
        ) : (
          <Button
            label={t("play.hint")}
            icon={Lightbulb}
            keys="H"
            isDisabled={view?.turn?.isEngine !== false}
            onClick={play.askHint}
          />
        )}
        <Button label={t("play.undo")} icon={Undo2} keys="U" isDisabled={!view?.canUndo} onClick={play.undo} />
        <Button label={t("play.resign")} icon={Flag} isDisabled={isOver || !hasBegun} onClick={() => show("resign")} />
        <Button
          label={t("screen.analyse")}
          icon={Microscope}
          isDisabled={!hasBegun}
          onClick={() => sgf && lookAt(sgf)}
        />
      </div>
      <Button isPrimary={!hasBegun} label={t("play.new")} icon={Plus} keys="N" onClick={() => show("new")} />
      {dialog.value === "new" && <NewGame onClose={close} />}
      {dialog.value === "resign" && (
        <Dialog
          title={t("play.resignQuestion")}
          onClose={close}
          submit={{
            label: t("play.resign"),
            run: () => {
              close();
              play.resign();
            },
          }}
        >
          <p class="muted">{t("play.resignNote")}</p>
        </Dialog>
      )}
    </Layout>
  );
}
