import { STATUS_CODES } from "node:http";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import type { Logger } from "pino";
import { type DatabaseFailure, databaseFailureOf } from "../../db/failures.ts";
import { Refusal, unavailable } from "../../registry/errors.ts";
import { describeSize } from "./body.ts";

declare module "fastify" {
  interface FastifyReply {
    /** For the log. */
    refusalCode?: string;
  }
}

const DATABASE_REFUSALS: Record<DatabaseFailure, Refusal> = {
  unavailable: unavailable("The database is not available."),
  disk: new Refusal(
    507,
    "disk-failure",
    "The registry could not write to disk, and this was not saved. An operator must mend that.",
  ),
  "bad-value": new Refusal(
    422,
    "invalid-input",
    "The input holds a value that cannot be stored, such as a NUL character.",
  ),
  conflict: new Refusal(
    409,
    "concurrent-change",
    "Someone changed the same thing at the same moment. Try again.",
  ),
};

const UNEXPECTED = new Refusal(
  500,
  "internal-error",
  "The registry failed unexpectedly. Its log has the details.",
);

function refusalOf(error: FastifyError, request: FastifyRequest): Refusal {
  if (error instanceof Refusal) return error;
  if (error.code === "FST_ERR_CTP_BODY_TOO_LARGE") {
    const limit = describeSize(request.routeOptions.bodyLimit);
    return new Refusal(
      413,
      "too-large",
      `The body is larger than this operation's limit of ${limit}.`,
    );
  }
  if (error === request.raw.errored)
    return new Refusal(400, "bad-request", "The upload broke off.");
  const failure = databaseFailureOf(error);
  if (failure) return DATABASE_REFUSALS[failure];
  const status = error.statusCode ?? 500;
  return status >= 400 && status < 500
    ? new Refusal(status, "bad-request", error.message)
    : UNEXPECTED;
}

type ErrorHandler = (error: FastifyError, request: FastifyRequest, reply: FastifyReply) => void;

/** Answers every failure with an RFC 9457 problem document, and never with its stack. */
export function createErrorHandler(log: Logger): ErrorHandler {
  return (error, request, reply) => {
    const refusal = refusalOf(error, request);
    const { status, code, message: detail, extra } = refusal;
    if (status >= 500 && refusal !== error) {
      log[refusal === UNEXPECTED ? "error" : "warn"](
        { err: error, route: request.routeOptions.url },
        "A request failed",
      );
    }

    reply.refusalCode = code;
    if (status === 401) reply.header("www-authenticate", "Bearer");
    if ("retryAfter" in extra) reply.header("retry-after", extra.retryAfter);
    // Closing on a caller that is still sending would reset the connection before it reads this.
    if (status === 413) reply.removeHeader("connection");
    reply
      .code(status)
      .removeHeader("content-disposition")
      .header("cache-control", "no-store")
      .type("application/problem+json")
      .send(
        JSON.stringify({
          ...extra,
          type: "about:blank",
          title: STATUS_CODES[status],
          status,
          code,
          detail,
        }),
      );
  };
}
