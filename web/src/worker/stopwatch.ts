/** The time of a game, which stands still while nobody could move. */
export class Stopwatch {
  #before = 0;
  #since: number | undefined;

  get ms(): number {
    return Math.round(this.#before + (this.#since === undefined ? 0 : performance.now() - this.#since));
  }

  get isRunning(): boolean {
    return this.#since !== undefined;
  }

  run(isRunning: boolean): void {
    this.#before = this.ms;
    this.#since = isRunning ? performance.now() : undefined;
  }
}
