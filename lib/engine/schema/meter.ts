import { LIMITS } from "./limits.ts";

/** Thrown when a verdict is out of reach. It never means valid, and never means invalid. */
export class UndecidedError extends Error {
  override name = "UndecidedError";
}

/** Counts the work done on one payload, so that no schema or payload can hold a process. */
export class Meter {
  constructor(public remaining: number = LIMITS.steps) {}

  spend(steps: number): void {
    // Whole steps keep the count a small integer, which the runtime need not allocate.
    this.remaining -= Math.ceil(steps);
    if (this.remaining < 0) throw new UndecidedError("Checking the value takes too many steps.");
  }
}
