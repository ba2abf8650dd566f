// What the user is to do next or has asked to be told, with the buttons that answer it.

import type { JSX } from "preact";
import type { Lesson, PlayView } from "../../generated/core";
import { isEngineReady } from "../app/core";
import { complain } from "../app/notices";
import { named, playerName, say, sayAll, t } from "../app/words";
import { Status } from "../board/Status";
import { Button } from "../ui/controls";
import { Choices } from "./Choices";
import * as play from "./controller";
import { against, scoreAgainst, suggested } from "./ladder";
import { actionName, latestSteps, taskOf, tellSteps } from "./narration";

function waiting(): string {
  return t(isEngineReady.value ? "play.thinking" : "play.loading");
}

function headlineOf(view: PlayView | undefined): string {
  if (!view) return t(play.mayMoveEarly.value ? "play.yourMove" : "play.loading");
  if (!view.turn) return view.result ? say(view.result) : "";
  return view.turn.isEngine ? waiting() : say(taskOf(view, view.turn));
}

function noteOf(view: PlayView | undefined): string {
  if (play.refusal.value) return say(play.refusal.value);
  if (!view) return "";
  const { turn, terms } = view;
  const lesson = play.lesson.value;
  if (lesson)
    return lesson.about === "hint" ? t("play.hintIs", { action: sayAll(lesson.sentences) }) : sayAll(lesson.sentences);
  const hint = play.hint.value;
  if (hint && turn) return hint.action ? t("play.hintIs", { action: [actionName(hint.action, turn)] }) : waiting();
  if (turn?.isOffering && !turn.isEngine && view.offers.length > 0) return t("task.withdraw");
  const story = turn ? tellSteps(view, latestSteps(view)) : [];
  if (story.length > 0) return sayAll(story);
  const level = view.scored?.level;
  if (level && scoreAgainst(level).played > 0)
    return t("ladder.score", { level: [playerName(level)], ...scoreAgainst(level) });
  const opening = terms.opening && named("opening", terms.opening);
  return [
    named("rule", terms.rule),
    `${terms.width}×${terms.height}`,
    opening,
    view.openingName && say(view.openingName),
  ]
    .filter(Boolean)
    .join(" · ");
}

function Warning({ danger }: { danger: Lesson }): JSX.Element {
  return (
    <div class="instruction">
      <Status tone="bad" text={t("danger.loses", { point: danger.point })} note={sayAll(danger.sentences)} />
      <div class="choices">
        <Button isPrimary label={t("danger.think")} onClick={play.dismissLesson} />
        <Button label={t("danger.play")} onClick={() => play.act(danger.point)} />
      </div>
    </div>
  );
}

function NextGame({ view, level }: { view: PlayView; level: string }): JSX.Element {
  const { spentMs: _, ...terms } = against(view.terms, level);
  const label = t(level === view.scored?.level ? "ladder.again" : "ladder.next", { level: [playerName(level)] });
  return (
    <div class="choices">
      <Button isPrimary label={label} onClick={() => play.begin(terms).catch(complain)} />
    </div>
  );
}

export function Instruction({ view }: { view: PlayView | undefined }): JSX.Element {
  if (play.lesson.value?.about === "danger" && !play.refusal.value) return <Warning danger={play.lesson.value} />;
  return (
    <div class="instruction">
      <Status text={headlineOf(view)} note={noteOf(view)} isRefusal={play.refusal.value !== undefined} />
      {view?.turn?.isEngine === false && view.turn.choices.length > 0 && <Choices turn={view.turn} />}
      {view?.scored && suggested.value && <NextGame view={view} level={suggested.value} />}
    </div>
  );
}
