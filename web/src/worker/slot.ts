/** Holds one object of the core's, and frees it when another takes its place. */
export class Slot<T extends { free(): void }> {
  #held: T | undefined;

  get value(): T {
    if (!this.#held) throw new Error("nothing is open");
    return this.#held;
  }

  set value(next: T) {
    this.#held?.free();
    this.#held = next;
  }
}

/** Frees an `object` of the core's once `work` is done with it. */
export function lend<T extends { free(): void }, R>(object: T, work: (object: T) => R): R {
  try {
    return work(object);
  } finally {
    object.free();
  }
}
