import { format } from "node:util";
import { type Logger, pino } from "pino";

/** Other fields of an error may hold what was being sent: a row, a header, a connection's password. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code } = error as NodeJS.ErrnoException;
  return { name, code, message, stack };
}

/** JSON lines on standard error. */
export function createLog(level: string): Logger {
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    process.stderr,
  );
}

/** Next.js and Node print notes of their own, which would break up the log's JSON lines. */
export function sendConsoleTo(log: Logger): void {
  console.log = (...words) => log.debug(format(...words));
  console.warn = (...words) => log.warn(format(...words));
  console.error = (...words) => log.error(format(...words));
}
