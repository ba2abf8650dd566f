// The page's end of the worker. One that dies or hangs is replaced, and the screens then restore their state.

import { effect, signal } from "@preact/signals";
import { proxy, type Remote, type RemoteObject, wrap } from "comlink";
import type { Core } from "../worker/main";
import { untilArrived } from "./arrival";
import { spoken } from "./language";
import { notify, tell } from "./notices";
import { message } from "./words";

/** Comlink calls the functions of nested objects too. */
export type RemoteCore = {
  [Part in keyof Core]: Core[Part] extends Callable ? Remote<Core[Part]> : RemoteObject<Core[Part]>;
};
type Callable = (...args: never[]) => unknown;

/** How long a worker may stay silent: usually, and while it reads or writes a large file. */
const TIMEOUT_SECONDS = { usual: 5, long: 180 };
/** After this many deaths within a minute, another worker is started only when the user does something. */
const MOST_DEATHS = 3;

/** What a call throws if its worker has died. */
export const DEATH = message("notice.engineDied");

/** How many workers have been replaced. */
export const deaths = signal(0);
/** How many of those deaths were within `MOST_DEATHS`, so that the screens have gone on by themselves. */
export const recoveries = signal(0);

/** Whether the worker has the engine's weights. */
export const isEngineReady = signal(false);

/** What a trap, a lack of memory or a stack overflow throws. The last name is Firefox's. */
const FATAL_ERRORS = ["RuntimeError", "RangeError", "InternalError"];

class Link {
  #worker: Worker | undefined;
  /** Gives the worker's end, once it has the core. The object keeps a promise from taking the proxy for another. */
  readonly loaded = this.#load();
  readonly #pending = new Set<(error: unknown) => void>();
  longCalls = 0;
  #silence = 0;
  #pulse: number | undefined;
  #stopTelling: (() => void) | undefined;

  constructor() {
    this.loaded.then(({ core }) => this.#loadEngine(core)).catch(() => this.die());
  }

  async #load(): Promise<{ core: RemoteCore }> {
    const { core } = await untilArrived((onBytes) => this.#startWorker(onBytes));
    this.#pulse = window.setInterval(() => this.#takePulse(core), 1000);
    this.#stopTelling = effect(() => void core.addCatalogue(spoken.value.locale, spoken.value.catalogue));
    return { core };
  }

  #startWorker(onBytes: (bytes: number) => void): Promise<{ core: RemoteCore }> {
    this.#worker?.terminate();
    const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
    this.#worker = worker;
    const core = wrap(worker) as unknown as RemoteCore;
    return new Promise((resolve, reject) => {
      // An error without a message is about the worker's own file.
      worker.onerror = (event) => {
        reject(event.message ? DEATH : message("notice.noDownload"));
        if (event.message) this.die();
      };
      core.load(proxy(onBytes)).then(() => resolve({ core }), reject);
    });
  }

  async #loadEngine(core: RemoteCore): Promise<void> {
    await untilArrived((onBytes) => this.race(core.engine.load(proxy(onBytes))));
    isEngineReady.value = true;
  }

  /** Throws `DEATH` if the worker dies before `work` is done. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (link !== this) reject(DEATH);
      this.#pending.add(reject);
      work.then(resolve, reject).finally(() => this.#pending.delete(reject));
    });
  }

  // Counting beats, and not the time, lets a device sleep.
  #takePulse(core: RemoteCore): void {
    this.#silence += 1;
    if (this.#silence > TIMEOUT_SECONDS[this.longCalls > 0 ? "long" : "usual"]) this.die();
    else void core.ping().then(() => this.hear());
  }

  hear(): void {
    this.#silence = 0;
  }

  die(): void {
    if (link !== this) return;
    link = undefined;
    clearInterval(this.#pulse);
    this.#stopTelling?.();
    this.#worker?.terminate();
    isEngineReady.value = false;
    deaths.value += 1;
    for (const reject of this.#pending) reject(DEATH);
    recentDeaths = [...recentDeaths.filter((time) => Date.now() - time < 60_000), Date.now()];
    if (recentDeaths.length > MOST_DEATHS) {
      const action = { label: message("action.reload"), run: () => location.reload() };
      notify({ messages: [message("notice.engineFails")], isLasting: true, isAboutApp: true, action });
    } else {
      tell(message("notice.engineRestarted"));
      recoveries.value += 1;
    }
  }
}

let link: Link | undefined;
let recentDeaths: number[] = [];

/** Runs `work` against the worker, once the core has arrived. */
export function call<T>(work: (core: RemoteCore) => Promise<T>): Promise<T> {
  link ??= new Link();
  const own = link;
  return own.race(own.loaded.then(({ core }) => work(core))).catch((error: unknown) => {
    if (!(error instanceof Error && FATAL_ERRORS.includes(error.name))) throw error;
    // After a trap the core's memory cannot be trusted.
    own.die();
    throw DEATH;
  });
}

/** Calls the core for work during which the worker cannot answer, and so waits longer for it. */
export async function longCall<T>(work: (core: RemoteCore) => Promise<T>): Promise<T> {
  link ??= new Link();
  const own = link;
  own.longCalls += 1;
  try {
    return await call(work);
  } finally {
    own.longCalls -= 1;
    own.hear();
  }
}
