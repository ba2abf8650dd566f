import { signal } from "@preact/signals";
import { ChartSpline, CircleHelp, Flag, Lightbulb, Microscope, Plus, Undo2 } from "lucide";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useKeys } from "../app/keys";
import { useReturn, useVisit } from "../app/visit";
import { named, t } from "../app/words";
import { reviewGame } from "../review/controller";
import { lookAt } from "../study/controller";
import { Button, Layout } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import * as play from "./controller";
import { Instruction } from "./Instruction";
import { NewGame } from "./NewGame";
import { Players } from "./Players";
import { Table } from "./Table";

const dialog = signal<"new" | "resign" | undefined>(undefined);

function show(name: typeof dialog.value): void {
  dialog.value = name;
}

function close(): void {
  show(undefined);
}

const KEYS = { n: () => show("new"), u: play.undo, "Control+z": play.undo, h: play.askHint, w: play.askWhy };

function ResignDialog(): JSX.Element {
  const resign = (): void => {
    close();
    play.resign();
  };
  return (
    <Dialog title={t("play.resignQuestion")} onClose={close} submit={{ label: t("play.resign"), run: resign }}>
      <p class="muted">{t("play.resignNote")}</p>
    </Dialog>
  );
}

export function PlayScreen(): JSX.Element {
  useVisit(play.enter, play.leave);
  useEffect(play.followVisibility, []);
  useReturn(play.refresh);
  useKeys(KEYS);
  const { view, sgf } = play.state.value ?? {};
  const hasBegun = sgf !== undefined && view !== undefined && view.board.stones.length > 0;
  const isOver = view?.turn === null;
  // The question is about one game, and lapses with it.
  useEffect(() => {
    if (isOver && dialog.value === "resign") close();
  }, [isOver]);
  // The button for a new game may lie below the edge, and the panel has then been scrolled.
  useEffect(() => document.querySelector(".panel")?.scrollTo(0, 0), [view]);
  const opening = view?.isInOpening && !isOver ? view.terms.opening : null;
  return (
    <Layout kind={opening ? "game opening" : "game"} board={<Table view={view} />}>
      <Players />
      <Instruction view={view} />
      <div class="buttons actions">
        {isOver && hasBegun ? (
          <Button
            isPrimary={!view.scored}
            label={t("play.review")}
            icon={ChartSpline}
            onClick={() => reviewGame(sgf, [])}
          />
        ) : (
          <Button
            label={t("play.hint")}
            icon={Lightbulb}
            keys="H"
            isDisabled={view?.turn?.isEngine !== false}
            onClick={play.askHint}
          />
        )}
        <Button
          label={t("play.why")}
          icon={CircleHelp}
          keys="W"
          isPressed={play.lesson.value?.about === "last"}
          isDisabled={!view?.board.last || view.isInOpening}
          onClick={play.askWhy}
        />
        <Button label={t("play.undo")} icon={Undo2} keys="U" isDisabled={!view?.canUndo} onClick={play.undo} />
        <Button label={t("play.resign")} icon={Flag} isDisabled={isOver || !hasBegun} onClick={() => show("resign")} />
        <Button
          label={t("screen.analyse")}
          icon={Microscope}
          isDisabled={!hasBegun}
          onClick={() => sgf && lookAt(sgf)}
        />
      </div>
      <Button
        isPrimary={!hasBegun && !opening}
        label={t("play.new")}
        icon={Plus}
        keys="N"
        onClick={() => show("new")}
      />
      {opening && (
        <section class="card">
          <h2>{named("opening", opening)}</h2>
          <p class="muted">{named("aboutOpening", opening)}</p>
        </section>
      )}
      {dialog.value === "new" && <NewGame onClose={close} />}
      {dialog.value === "resign" && <ResignDialog />}
    </Layout>
  );
}
