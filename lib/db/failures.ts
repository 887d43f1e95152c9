export class DatabaseStoppedError extends Error {
  override name = "DatabaseStoppedError";

  constructor(reason: string) {
    super(`The embedded database has stopped: ${reason}.`);
  }
}

/**
 * "unavailable": try again later. "disk": the write did not fit or did not land. "bad-value": the
 * caller sent something that no column can hold. "conflict": a concurrent write got there first.
 */
export type DatabaseFailure = "unavailable" | "disk" | "bad-value" | "conflict";

/** SQLSTATEs, Prisma's codes, its adapters' kinds and the system's errors. */
const FAILURE_CODES: [DatabaseFailure, RegExp][] = [
  ["disk", /^(53100|58030|ENOSPC|EDQUOT|EFBIG)$/],
  ["bad-value", /^(22[0-9A-Z]{3}|54000|P2000|P2020|P2033|ValueOutOfRange)$/],
  ["conflict", /^(23505|P2002)$/],
  ["unavailable", /^((08|53|57)[0-9A-Z]{3}|25006|40001|40P01|P10(01|02|08|17)|P20(24|28|34|37))$/],
  ["unavailable", /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|DatabaseStoppedError)$/],
];

/** node-postgres gives these no code. */
const LOST_CONNECTION =
  /^(Connection terminated|timeout exceeded when trying to connect|Client (has encountered a connection error|was closed))/;

/** PostgreSQL gives most reasons for a failed write the code of an internal error. */
const FAILED_WRITE =
  /^(The embedded database has stopped: )?could not (extend|write|fsync|create)\b/;

interface WrappedError {
  name?: string;
  message?: string;
  code?: string;
  kind?: string;
  originalCode?: string;
  originalMessage?: string;
  cause?: WrappedError;
  meta?: { driverAdapterError?: WrappedError };
}

/** Tells the failures that are no bug of ours from the rest, however they were wrapped. */
export function databaseFailureOf(error: unknown): DatabaseFailure | undefined {
  if (typeof error !== "object" || error === null) return undefined;
  const { name, message, code, kind, originalCode, originalMessage, cause, meta } =
    error as WrappedError;
  if (FAILED_WRITE.test(originalMessage ?? message ?? "")) return "disk";
  const codes = [originalCode, kind, code, name].filter((value) => typeof value === "string");
  const match = FAILURE_CODES.find(([, pattern]) => codes.some((value) => pattern.test(value)));
  if (match) return match[0];
  if (LOST_CONNECTION.test(message ?? "")) return "unavailable";
  return databaseFailureOf(meta?.driverAdapterError ?? cause);
}
