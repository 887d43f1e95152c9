import type { Writable } from "node:stream";
import { type Logger, pino, stdTimeFunctions } from "pino";

/** How far a reader may fall behind before lines are dropped, to keep memory bounded. */
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;

/** Under load, one write carries the lines of this many milliseconds. */
const BATCH_MS = 10;

/** JSON lines, written in batches. A slow reader never holds up a call. */
export function createLog(output: Writable): Logger {
  let lines: string[] = [];
  let dropped = 0;
  let flushedAt = Number.NEGATIVE_INFINITY;

  const flush = (): void => {
    const batch = lines;
    lines = [];
    flushedAt = performance.now();
    if (output.writableLength > MAX_BACKLOG_BYTES) {
      dropped += batch.length;
      return;
    }
    output.write(batch.join(""));
  };
  output.on("drain", () => {
    if (dropped > 0) log.error({ dropped }, "Dropped log lines that were not being read");
    dropped = 0;
  });
  const log = pino(
    {
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    {
      write: (line) => {
        if (lines.push(line) > 1) return;
        if (performance.now() - flushedAt > BATCH_MS) setImmediate(flush);
        else setTimeout(flush, BATCH_MS);
      },
    },
  );
  return log;
}
