import { MAY_HAVE_RUN } from "../../engine/explain/refusals.ts";
import type { Call } from "../call.ts";
import { Refusal } from "../refusal.ts";
import type { Answer, Fault } from "./exchange.ts";

const TRANSIENT_STATUSES = [408, 429, 502, 503, 504];
/** Frameworks and proxies give these when they stop waiting for a handler that has begun. */
const GIVEN_UP_STATUSES = [408, 499];

/** False only for a request that was never sent, or was turned away at the door. */
export function mayHaveRun(outcome: Answer | Fault): boolean {
  if (outcome.kind === "answer") return true;
  const { reason, status = 0, redirect } = outcome;
  if (reason === "unreachable" || redirect !== undefined) return false;
  return status < 400 || status >= 500 || GIVEN_UP_STATUSES.includes(status);
}

export function isTransient({ reason, status = 0 }: Pick<Fault, "reason" | "status">): boolean {
  if (reason === "no-answer") return TRANSIENT_STATUSES.includes(status);
  return reason === "unreachable" || reason === "timeout" || reason === "cut-off";
}

/** A stable code in place of whatever the server or the network said. */
export function refusalOf(call: Call, fault: Omit<Fault, "kind">): Refusal {
  const { name, isMutation } = call.tool;
  const { reason, status, cause } = fault;
  const detail = [reason, status && `HTTP ${status}`, cause].filter(Boolean).join(", ");
  const refuse = (code: string, message: string, next: string): Refusal => {
    const mayRetry = code === "upstream_timeout" || code === "upstream_unavailable";
    return new Refusal({ code, class: mayRetry ? "transient" : "server", message, next }, detail);
  };

  if (isMutation && call.isInDoubt && isTransient(fault)) {
    const what = reason === "timeout" ? "timed out" : "got no answer from its server";
    return refuse("outcome_unknown", `${name} ${what}: outcome unknown.`, MAY_HAVE_RUN);
  }
  if (reason === "timeout") {
    return refuse("upstream_timeout", `${name} timed out.`, "Try again later.");
  }
  if (isTransient(fault)) {
    const message = `The server of ${name} is not available.`;
    return refuse("upstream_unavailable", message, "Try again later.");
  }
  const next =
    isMutation && call.isInDoubt
      ? MAY_HAVE_RUN
      : "Changing the arguments will not help. Tell the user.";
  return reason === "too-large"
    ? refuse("result_too_large", `The result of ${name} is too large to pass on.`, next)
    : refuse("upstream_error", `The server of ${name} failed.`, next);
}
