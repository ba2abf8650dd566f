import { batch, computed, signal } from "@preact/signals";
import type { Lesson, Message, PlayView, Scored, Terms } from "../../generated/core";
import { call, DEATH, type RemoteCore } from "../app/core";
import { announce, causeOf, clearNotices, complain, notify } from "../app/notices";
import { preference, warns } from "../app/preferences";
import { complainUnlessDead, Queue } from "../app/queue";
import { currentRoute, route, settle } from "../app/route";
import { message } from "../app/words";
import { amend, isOutdated, type Kept, load, newId, save } from "../storage/records";
import type { PlayState } from "../worker/play";
import * as ladder from "./ladder";
import { actionName, ofSide, taskOf, tellSteps } from "./narration";

/** How often a running clock is stored. A reload can give back no more than this. */
const CLOCK_SAVE_MS = 1000;

/** The terms of the next new game. */
export const terms = preference<Terms>("terms", {
  rule: "freestyle",
  width: 15,
  height: 15,
  opening: null,
  players: ["human", "1"],
  minutes: 0,
  incrementSeconds: 0,
  thinkSeconds: 1,
});
const lastId = preference("game", "");

/** With the time at which it came, from which the clocks count on. */
export const state = signal<(PlayState & { time: number }) | undefined>(undefined);
/** A move that was made before the core had arrived. */
export const earlyMove = signal<string | undefined>(undefined);
/** Only a new game can take one, and only where any point would do. */
export const mayMoveEarly = computed(() => {
  const { players, opening } = terms.value;
  return !route.value.id && !lastId.value && !earlyMove.value && players[0] === "human" && !opening;
});
/** Why the last move was not made. */
export const refusal = signal<Message | undefined>(undefined);
export const hint = signal<{ action?: string } | undefined>(undefined);
/** What is being explained: the last move, the hint, or the danger of a move that waits for the user's word. */
export const lesson = signal<(Lesson & { about: "last" | "hint" | "danger" }) | undefined>(undefined);

/** A game is kept from its first event on. */
let kept: Kept | undefined;
let isShown = false;
let thinksAbout: PlayState | undefined;
let flagTimer: number | undefined;
let clockTimer: number | undefined;

const queue = new Queue(async () => {
  const shown = state.peek();
  if (shown) await call((core) => core.play.open(kept?.entry.terms ?? shown.view.terms, kept?.sgf));
});

export function enter(): void {
  isShown = true;
  // The last game must not take moves while another is loading.
  if (currentRoute().id && currentRoute().id !== kept?.entry.id) state.value = undefined;
  queue.attempt(openWanted).catch((error: unknown) => complainUnlessDead(error, enter));
  ladder.refresh().catch(() => {});
}

async function openWanted(): Promise<void> {
  if (!isShown) return;
  const wanted = currentRoute().id || lastId.value;
  const stored = wanted ? await load(wanted) : undefined;
  if (currentRoute().id && !stored) notify({ messages: [message("notice.notHere")], isLasting: true });
  if (state.value && stored?.entry.revision === kept?.entry.revision)
    await show(await call((core) => core.play.resume()));
  else await open(stored, terms.value);
}

export function leave(): void {
  isShown = false;
  hint.value = undefined;
  lesson.value = undefined;
  refusal.value = undefined;
  if (clockTimer !== undefined) keepClock();
  stopTimers();
  call((core) => core.play.leave()).catch(() => {});
}

/** The clocks stand while the tab is hidden, so that a forgotten one loses no game. */
export function followVisibility(): () => void {
  const follow = (): void => (document.hidden ? leave() : enter());
  document.addEventListener("visibilitychange", follow);
  return () => document.removeEventListener("visibilitychange", follow);
}

export function refresh(): void {
  void queue.run(async () => void (await catchUp()));
}

/** Takes up what another tab has played, and says whether there was anything. */
async function catchUp(): Promise<boolean> {
  if (!kept || !(await isOutdated(kept.entry))) return false;
  await open(await load(kept.entry.id), terms.value);
  return true;
}

/** Throws the reason if the terms do not go together. */
export async function begin(chosen: Terms): Promise<void> {
  await queue.attempt(() => open(undefined, chosen));
  clearNotices();
  terms.value = chosen;
}

/** Choosing an offered point again withdraws it, and choosing again a move that was warned of plays it. */
export function act(action: string): void {
  const seen = state.value;
  const isWarned = lesson.value?.about === "danger" && lesson.value.point === action;
  if (!seen) {
    if (!mayMoveEarly.value) return;
    earlyMove.value = action;
  }
  void queue.run(async () => {
    const { turn, offers, isInOpening } = state.value?.view ?? {};
    // It was meant for the position that was shown, and an early move for an empty board.
    const fits = seen ? seen.sgf === state.value?.sgf : !kept;
    const deed = turn?.isOffering && offers?.includes(action) ? "withdraw" : "act";
    try {
      if (turn?.isEngine !== false || !fits) return;
      const danger = warns.value && !isWarned && !isInOpening && (await call((core) => core.play.danger(action)));
      if (danger) teach("danger", danger);
      else await show(await call((core) => core.play[deed](action)));
    } catch (error) {
      if (error === DEATH) throw error;
      refusal.value = causeOf(error);
      announce(causeOf(error));
    } finally {
      earlyMove.value = undefined;
    }
  });
}

export function undo(): void {
  change(
    (view) => view.canUndo,
    (core) => core.play.undo(),
  );
}

export function resign(): void {
  change(
    (view) => view.turn !== null,
    (core) => core.play.resign(),
  );
}

export function askHint(): void {
  const turn = state.value?.view.turn;
  refusal.value = undefined;
  if (turn?.isEngine !== false) return;
  if (hint.value) {
    if (hint.value.action) explain(hint.value.action);
    return;
  }
  lesson.value = undefined;
  const asked = {};
  hint.value = asked;
  call((core) => core.play.hint())
    .then((action) => {
      if (hint.value !== asked || !action) return;
      hint.value = { action };
      announce(message("play.hintIs", { action: [actionName(action, turn)] }));
      explain(action);
    })
    .catch(complainUnlessDead)
    .finally(() => {
      if (hint.value === asked) hint.value = undefined;
    });
}

/** Explains the last move, or puts that explanation away. */
export function askWhy(): void {
  if (lesson.value?.about === "last") dismissLesson();
  else explain(undefined);
}

export function dismissLesson(): void {
  lesson.value = undefined;
}

/** Explains the `hinted` point, or else the last move. */
function explain(hinted: string | undefined): void {
  const seen = state.value;
  void queue.run(async () => {
    if (!seen || seen !== state.value) return;
    const told = await call((core) => core.play.explain(hinted));
    if (told) teach(hinted ? "hint" : "last", told);
  });
}

function teach(about: "last" | "hint" | "danger", told: Lesson): void {
  batch(() => {
    lesson.value = { ...told, about };
    refusal.value = undefined;
  });
  announce(...(about === "danger" ? [message("danger.loses", { point: told.point })] : []), ...told.sentences);
}

function change(isPossible: (view: PlayView) => boolean, work: (core: RemoteCore) => Promise<PlayState>): void {
  void queue.run(async () => {
    if (state.value && isPossible(state.value.view) && !(await catchUp())) await show(await call(work));
  });
}

async function open(stored: Kept | undefined, otherwise: Terms): Promise<void> {
  const game = stored?.entry.terms ? stored : undefined;
  const opened = await call((core) => core.play.open(game?.entry.terms ?? otherwise, game?.sgf));
  kept = game;
  await show(opened);
}

/** What has happened is stored before it is shown, so that closing the tab cannot lose it. */
async function show(next: PlayState): Promise<void> {
  const { view } = next;
  const time = performance.now();
  const toldSteps = view.isChanged ? state.value?.view.steps.length : undefined;
  stopTimers();
  if (view.isChanged) await keep(next);
  if (view.isChanged && view.scored) await countResult(view.scored).catch(complain);
  lastId.value = kept?.entry.id ?? "";
  settle("play", lastId.value);
  batch(() => {
    state.value = { ...next, time };
    hint.value = undefined;
    lesson.value = undefined;
    refusal.value = undefined;
  });
  const task = view.isInOpening && view.turn?.isEngine === false ? [taskOf(view, view.turn)] : [];
  announce(...view.events, ...tellSteps(view, view.steps.slice(toldSteps ?? view.steps.length)), ...task);
  if (!isShown || !view.turn) return;
  if (view.turn.isEngine) void think();
  if (view.clocks && next.isClockRunning && !view.isInOpening) {
    const fall = (): void =>
      change(
        () => isShown,
        (core) => core.play.state(),
      );
    flagTimer = window.setTimeout(fall, ofSide(view.clocks, view.turn.side) + 20);
    if (!view.turn.isEngine) clockTimer = window.setInterval(keepClock, CLOCK_SAVE_MS);
  }
}

function stopTimers(): void {
  clearTimeout(flagTimer);
  clearInterval(clockTimer);
  clockTimer = undefined;
}

function keepClock(): void {
  const shown = state.peek();
  if (!shown || !kept?.entry.terms) return;
  const spentMs = Math.round((shown.view.terms.spentMs ?? 0) + performance.now() - shown.time);
  kept.entry.terms = { ...kept.entry.terms, spentMs };
  void amend(kept.entry, { terms: kept.entry.terms });
}

async function keep({ view, sgf }: PlayState): Promise<void> {
  const { id = newId(), revision = "", isFromPosition } = kept?.entry ?? {};
  const { players, scoreLine } = view;
  const heading = { title: null, players, event: null, date: null, scoreLine, moves: view.board.stones.length };
  const facts = { rule: view.terms.rule, heading, terms: view.terms, isFromPosition };
  kept = await save({ id, revision, kind: "game", updated: 0, ...facts }, sgf);
  if (kept.entry.id !== id) notify({ messages: [message("notice.forked")], isLasting: true });
}

/** Whoever has played the suggested level gets the next suggestion for the next game. */
async function countResult(scored: Scored): Promise<void> {
  if (!kept || kept.entry.isFromPosition) return;
  const follows = ladder.opponentOf(terms.value) === ladder.suggested.value;
  await ladder.count(kept.entry.id, scored);
  if (follows && ladder.suggested.value) terms.value = ladder.against(terms.value, ladder.suggested.value);
}

async function think(): Promise<void> {
  const asked = state.value;
  if (!isShown || !asked?.view.turn?.isEngine || thinksAbout === asked) return;
  thinksAbout = asked;
  try {
    const hasMove = await call((core) => core.play.think()).finally(() => {
      if (thinksAbout === asked) thinksAbout = undefined;
    });
    if (hasMove) {
      change(
        (view) => view.turn?.isEngine === true,
        (core) => core.play.accept(),
      );
    } else {
      // Another screen's late work may have taken the engine.
      void queue.run(async () => void (state.value === asked && think()));
    }
  } catch (error) {
    complainUnlessDead(error, () => void think());
  }
}
