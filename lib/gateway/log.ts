import type { Writable } from "node:stream";
import { type Logger, pino } from "pino";

/** How far a reader may fall behind before lines are dropped, to keep memory bounded. */
const MAX_BACKLOG_BYTES = 8 * 1024 * 1024;

/** JSON lines, written once per turn of the event loop. A slow reader never holds up a call. */
export function createLog(output: Writable): Logger {
  let lines: string[] = [];
  let dropped = 0;

  const flush = (): void => {
    const batch = lines;
    lines = [];
    if (output.writableLength > MAX_BACKLOG_BYTES) {
      dropped += batch.length;
      return;
    }
    output.write(batch.join(""));
    if (dropped > 0) log.error({ dropped }, "Dropped log lines that were not being read");
    dropped = 0;
  };
  const log = pino(
    { base: undefined, formatters: { level: (level) => ({ level }) } },
    {
      write: (line) => {
        if (lines.push(line) === 1) setImmediate(flush);
      },
    },
  );
  return log;
}
