import { DEATH, deaths } from "./core";
import { causeOf, complain, notify } from "./notices";
import { message } from "./words";

/** Does a screen's commands one after the other, each against a worker that has the screen's state. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();
  #restoredAt = 0;
  readonly #restore: () => Promise<void>;

  /** `restore` gives a new worker the state that the screen shows. */
  constructor(restore: () => Promise<void>) {
    this.#restore = restore;
  }

  /** A failure is told to the user. */
  run(task: () => Promise<void>): Promise<void> {
    return this.attempt(task).catch(complain);
  }

  /** A failure is the caller's. A task that its worker dies in gets one more try. */
  attempt<T>(task: () => Promise<T>): Promise<T> {
    const once = async (): Promise<T> => {
      const now = deaths.peek();
      if (this.#restoredAt !== now) {
        await this.#restore();
        this.#restoredAt = now;
      }
      return task();
    };
    const result = this.#last.then(once).catch((error: unknown) => (error === DEATH ? once() : Promise.reject(error)));
    this.#last = result.catch(() => {});
    return result;
  }
}

/** For work beside a queue, which the screen starts again by itself after a death. The user is offered to `retry`. */
export function complainUnlessDead(error: unknown, retry?: () => void): void {
  if (error === DEATH) return;
  const action = retry && { label: message("action.retry"), run: retry };
  notify({ messages: [causeOf(error)], isLasting: retry !== undefined, action });
}
