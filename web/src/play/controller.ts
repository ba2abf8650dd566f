import { batch, signal } from "@preact/signals";
import type { PlayView, Terms } from "../../generated/core";
import { call, type RemoteCore } from "../app/core";
import { announce, notify } from "../app/notices";
import { preference } from "../app/preferences";
import { complainUnlessDead, Queue } from "../app/queue";
import { currentRoute, settle } from "../app/route";
import { message } from "../app/words";
import { isOutdated, type Kept, load, newId, save } from "../storage/records";
import type { PlayState } from "../worker/play";

/** The terms of the next new game. */
export const terms = preference<Terms>("terms", {
  rule: "freestyle",
  width: 15,
  height: 15,
  opening: null,
  players: ["human", "club"],
  minutes: 0,
  incrementSeconds: 0,
  thinkSeconds: 1,
});
const lastId = preference("game", "");

/** With the time at which it came, from which the clocks count on. */
export const state = signal<(PlayState & { time: number }) | undefined>(undefined);
/** A move that was made before the core had arrived. */
export const earlyMove = signal<string | undefined>(undefined);
export const hint = signal<{ action?: string } | undefined>(undefined);

/** A game is kept from its first event on. */
let kept: Kept | undefined;
let isShown = false;
let thinksAbout: PlayState | undefined;
let flagTimer: number | undefined;

const queue = new Queue(async () => {
  const shown = state.peek();
  if (shown) await call((core) => core.play.open(shown.view.terms, kept?.sgf));
});

export function enter(): void {
  isShown = true;
  void queue.run(async () => {
    if (!isShown) return;
    const wanted = currentRoute().id || lastId.value;
    const stored = wanted ? await load(wanted) : undefined;
    if (currentRoute().id && !stored) notify({ messages: [message("notice.notHere")], isLasting: true });
    if (state.value && stored?.entry.revision === kept?.entry.revision)
      await show(await call((core) => core.play.resume()));
    else await open(stored, terms.value);
  });
}

export function leave(): void {
  isShown = false;
  hint.value = undefined;
  clearTimeout(flagTimer);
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
  terms.value = chosen;
}

export function act(action: string): void {
  if (!state.value) {
    if (earlyMove.value) return;
    earlyMove.value = action;
  }
  void queue.run(async () => {
    const turn = state.value?.view.turn;
    // An early move was meant for an empty board.
    const fits = !earlyMove.value || !kept;
    try {
      if (turn && !turn.isEngine && fits) await show(await call((core) => core.play.act(action)));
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
  if (state.value?.view.turn?.isEngine !== false || hint.value) return;
  const asked = {};
  hint.value = asked;
  call((core) => core.play.hint())
    .then((action) => {
      if (hint.value !== asked || !action) return;
      hint.value = { action };
      announce(message("play.hintIs", { action }));
    })
    .catch(complainUnlessDead)
    .finally(() => {
      if (hint.value === asked) hint.value = undefined;
    });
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
  if (view.events.length > 0) await keep(next);
  lastId.value = kept?.entry.id ?? "";
  settle("play", lastId.value);
  batch(() => {
    state.value = { ...next, time };
    hint.value = undefined;
  });
  announce(...view.events, ...(view.isInOpening && view.turn ? [view.turn.task] : []));
  clearTimeout(flagTimer);
  if (!isShown || !view.turn) return;
  if (view.turn.isEngine) void think();
  if (view.clocks && next.isClockRunning && !view.isInOpening) {
    const fall = (): void =>
      change(
        () => isShown,
        (core) => core.play.state(),
      );
    flagTimer = window.setTimeout(fall, view.clocks[view.turn.side === "black" ? 0 : 1] + 20);
  }
}

async function keep({ view, sgf }: PlayState): Promise<void> {
  const { id, revision } = kept?.entry ?? { id: newId(), revision: "" };
  const { players, scoreLine } = view;
  const heading = { title: null, players, event: null, date: null, scoreLine, moves: view.board.stones.length };
  kept = await save({ id, revision, kind: "game", updated: 0, rule: view.terms.rule, heading, terms: view.terms }, sgf);
  if (kept.entry.id !== id) notify({ messages: [message("notice.forked")], isLasting: true });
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
