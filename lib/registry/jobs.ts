import type { Logger } from "pino";
import type { Database } from "../db/database.ts";
import { databaseFailureOf } from "../db/failures.ts";

/** How often a replica looks for a long-interval job that is due, so that restarts never starve it. */
const LONGEST_POLL_MS = 30_000;

/** Work that no request waits for. */
export class Jobs {
  readonly #running = new Set<Promise<void>>();

  constructor(
    private readonly db: Database,
    private readonly log: Logger,
    private readonly closing: AbortSignal,
  ) {}

  /** Starts the work. A failure is logged, and shutdown waits for the end. */
  run(label: string, work: () => unknown): void {
    const running = Promise.resolve()
      .then(work)
      .then(
        () => {},
        (err) =>
          this.log[databaseFailureOf(err) ? "warn" : "error"](
            { err, job: label },
            "A background job failed",
          ),
      )
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
  }

  /** True for one caller, across all replicas, in each period of `holdMs`. */
  async claim(name: string, holdMs: number): Promise<boolean> {
    const claimed = await this.db.client.$executeRaw`
      INSERT INTO "JobClaim" (name, "heldUntil")
      VALUES (${name}, now() + ${holdMs}::float8 * interval '1 millisecond')
      ON CONFLICT (name) DO UPDATE SET "heldUntil" = excluded."heldUntil"
      WHERE "JobClaim"."heldUntil" <= now()`;
    return claimed > 0;
  }

  /** Runs the work on this replica until shutdown, pausing between one run's end and the next. */
  repeat(label: string, pauseMs: number, work: () => unknown): void {
    const runThenWait = (): void => {
      if (this.closing.aborted) return;
      this.run(label, async () => {
        try {
          await work();
        } finally {
          setTimeout(runThenWait, pauseMs).unref();
        }
      });
    };
    setTimeout(runThenWait, pauseMs).unref();
  }

  /** Runs the work once in each interval, on whichever replica gets there first. */
  every(name: string, intervalMs: number, work: () => unknown): void {
    this.repeat(name, Math.min(intervalMs, LONGEST_POLL_MS), async () => {
      if (await this.claim(name, intervalMs)) await work();
    });
  }

  async settled(): Promise<void> {
    while (this.#running.size > 0) await Promise.all(this.#running);
  }
}
