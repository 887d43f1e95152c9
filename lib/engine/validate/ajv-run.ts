import { LIMITS } from "../schema/limits.ts";
import { Meter } from "../schema/meter.ts";

const NO_VALUE = Symbol("no value");

/** What one validator's generated code keeps while it checks a payload. */
export class Run extends Meter {
  readonly recorded: LastVerdict[] = [];

  /** Also lets go of the payload, which its owner may change before checking it again. */
  reset(): void {
    this.remaining = LIMITS.steps;
    while (this.recorded.length > 0) (this.recorded.pop() as LastVerdict).value = NO_VALUE;
  }
}

/** A definition's verdict on the value that it saw last. */
export class LastVerdict {
  value: unknown = NO_VALUE;
  valid = false;

  constructor(
    private readonly run: Run,
    /** What checking the definition once can cost. */
    private readonly steps: number,
  ) {}

  /** Charges for the check that must follow when the answer is no. */
  isFor(value: unknown): boolean {
    if (value === this.value) return true;
    this.run.spend(this.steps);
    return false;
  }

  record(value: unknown, valid: boolean): void {
    if (this.value === NO_VALUE) this.run.recorded.push(this);
    this.value = value;
    this.valid = valid;
  }
}
