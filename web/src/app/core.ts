// The page's end of the worker. One that dies or hangs is replaced, and the screens then restore their state.

import { signal } from "@preact/signals";
import { type Remote, type RemoteObject, wrap } from "comlink";
import type { Core } from "../worker/main";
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

class Link {
  readonly #worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
  readonly core = wrap(this.#worker) as unknown as RemoteCore;
  readonly loaded = this.core.load();
  readonly pending = new Set<(error: unknown) => void>();
  longCalls = 0;
  #silence = 0;
  #pulse: number | undefined;

  constructor() {
    this.#worker.onerror = () => this.die();
    this.loaded.then(
      () => {
        this.#pulse = window.setInterval(() => this.#takePulse(), 1000);
        // A failure is reported when the engine is needed.
        this.core.engine.load().catch(() => {});
      },
      () => this.die(),
    );
  }

  // Counting beats, and not the time, lets a device sleep.
  #takePulse(): void {
    this.#silence += 1;
    if (this.#silence > TIMEOUT_SECONDS[this.longCalls > 0 ? "long" : "usual"]) this.die();
    else void this.core.ping().then(() => this.hear());
  }

  hear(): void {
    this.#silence = 0;
  }

  die(): void {
    if (link !== this) return;
    link = undefined;
    clearInterval(this.#pulse);
    this.#worker.terminate();
    deaths.value += 1;
    for (const reject of this.pending) reject(DEATH);
    recentDeaths = [...recentDeaths.filter((time) => Date.now() - time < 60_000), Date.now()];
    if (recentDeaths.length > MOST_DEATHS) {
      const action = { label: message("action.reload"), run: () => location.reload() };
      notify({ messages: [message("notice.engineFails")], isLasting: true, action });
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
  return new Promise((resolve, reject) => {
    own.pending.add(reject);
    own.loaded
      .then(() => work(own.core))
      .then(resolve, (error: unknown) => {
        // After a trap the core's memory cannot be trusted.
        if (error instanceof Error && ["RuntimeError", "RangeError"].includes(error.name)) own.die();
        reject(error);
      })
      .finally(() => own.pending.delete(reject));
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
