import type { PGlite } from "@electric-sql/pglite";
import type { DatabaseLog } from "./driver.ts";
import { DatabaseStoppedError } from "./failures.ts";

/** The exit status with which PGlite unwinds from an ordinary SQL error. */
const RECOVERABLE = 100;

/** Anchored, because other lines of the log quote users' values. */
const LAST_WORDS = /^[\d-]+ [\d:.]+ \S+ \[\d+\] (?:PANIC|FATAL): +(.*)/;

/**
 * PostgreSQL aborts when it cannot write its log. PGlite swallows that and calls it again, which
 * spins forever or acknowledges a commit that is not on disk. This stops it at the first abort.
 */
export class CrashGuard {
  failure?: DatabaseStoppedError;
  lastWords?: string;

  constructor(private readonly log: DatabaseLog) {}

  readonly onStderr = (line: string): boolean => {
    this.lastWords = LAST_WORDS.exec(line)?.[1] ?? this.lastWords;
    return true;
  };

  watch({ Module: postgres }: PGlite): void {
    const step = postgres._PostgresMainLoopOnce;
    postgres._PostgresMainLoopOnce = () => {
      try {
        step();
      } catch (error) {
        if ((error as { status?: number }).status === RECOVERABLE) throw error;
        const failure = new DatabaseStoppedError(this.lastWords ?? String(error));
        this.failure = failure;
        this.log.error(
          { err: failure },
          "The embedded database has stopped. Mend the cause, then restart",
        );
        const stop = (): never => {
          throw failure;
        };
        // PGlite's loop calls `stackRestore` as it catches, which is the only way out of it.
        Object.assign(postgres, { _PostgresMainLoopOnce: stop, stackRestore: stop });
        stop();
      }
    };
  }

  /** Once the database has stopped, nothing more is sent to it and nothing counts as done. */
  readonly run = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    if (this.failure) throw this.failure;
    return work().finally(() => {
      if (this.failure) throw this.failure;
    });
  };
}
