import { setTimeout as sleep } from "node:timers/promises";
import { argumentPointer } from "../../engine/contract/arguments.ts";
import { readToolError } from "../../engine/explain/channels.ts";
import { declaredErrorIn } from "../../engine/explain/declared.ts";
import { getAtPointer } from "../../engine/json/pointer.ts";
import { isJsonObject, type JsonObject } from "../../engine/json/value.ts";
import type { Call, Input } from "../call.ts";
import type { Caller } from "../identity/caller.ts";
import { identifierOf } from "../identity/tokens.ts";
import { encodeHeaderValue } from "../protocol/header-values.ts";
import { isRequestId } from "../protocol/message.ts";
import type { Era } from "../protocol/revisions.ts";
import { Refusal } from "../refusal.ts";
import type { Answer, Fault } from "../upstream/exchange.ts";
import { isTransient, refusalOf } from "../upstream/faults.ts";
import type { UpstreamCall } from "../upstream/upstream.ts";
import type { Upstreams } from "../upstream/upstreams.ts";
import { routingHeadersOf } from "./headers.ts";

const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Sends a call to its server, again where that is safe, and returns the server's answer. */
export async function execute(
  call: Call,
  input: Input,
  upstreams: Upstreams,
  defaultTimeoutMs: number,
): Promise<{ answer: Answer; era?: Era }> {
  const { tool, client } = call;
  const upstream = upstreams.find(tool.server);
  if (!upstream) {
    const message = `${tool.name} was not called, because the gateway has no address for its server.`;
    throw new Refusal({ code: "no_upstream", class: "server", message }, tool.server);
  }
  const timeoutMs = Math.min(tool.policy.timeoutMs ?? defaultTimeoutMs, LONGEST_TIMER_MS);
  const outgoing = upstreamCallOf(call, input, timeoutMs);

  for (let retries = 0; ; retries++) {
    const { outcome, era, mayHaveRun } = await upstream.call(outgoing);
    call.attempts++;
    if (outcome.kind === "fault" && mayHaveRun) call.isInDoubt = true;
    if (retries < retriesAllowed(call) && isWorthRetrying(call, outcome)) {
      const backoff = Math.min(FIRST_BACKOFF_MS * 2 ** retries, LONGEST_BACKOFF_MS);
      await sleep(backoff * (0.5 + Math.random() / 2));
      if (!client.cancellation.isCancelled) continue;
    }
    if (outcome.kind === "fault") throw refusalOf(call, outcome);
    // A refusal speaks for the last attempt only, and may be due to an earlier one having run.
    if (call.isInDoubt && tool.isMutation && failureIn(outcome)) {
      throw refusalOf(call, { reason: "cut-off" });
    }
    return { answer: outcome, era };
  }
}

function retriesAllowed({ tool: { policy, isMutation }, arguments: values }: Call): number {
  const { maxRetries = 0, idempotencyKeyArgument: argument } = policy;
  if (!isMutation) return maxRetries;
  const key = argument === undefined ? undefined : getAtPointer(values, argumentPointer(argument));
  return identifierOf(key) === undefined ? 0 : maxRetries;
}

function isWorthRetrying({ tool }: Call, outcome: Answer | Fault): boolean {
  if (outcome.kind === "fault") return isTransient(outcome);
  const failure = failureIn(outcome);
  if (!failure) return false;
  const known = readToolError(failure) ?? declaredErrorIn(failure, tool.errors);
  if (known) return known.class === "transient";
  return isTransient({ reason: "no-answer", status: outcome.status });
}

function failureIn({ message: { result, error } }: Answer): JsonObject | undefined {
  const failure = isJsonObject(result) && result.isError === true ? result : error;
  return isJsonObject(failure) ? failure : undefined;
}

/** Built from what the gateway has verified. No header or `_meta` of the caller's is copied whole. */
function upstreamCallOf(call: Call, input: Input, timeoutMs: number): UpstreamCall {
  const { tool, client, trace } = call;
  const { progressToken, traceparent } = call.request.meta;
  const meta: JsonObject = {};
  if (isRequestId(progressToken)) meta.progressToken = progressToken;
  if (traceparent !== undefined) meta.traceparent = trace.parent;

  return {
    name: tool.upstreamName,
    arguments: call.arguments,
    input,
    meta,
    callerHeaders: callerHeadersOf(call.caller, trace.parent),
    routingHeaders: routingHeadersOf(tool, call.arguments),
    capabilities: client.capabilities,
    sessionKey: client.sessionKey,
    timeoutMs,
    cancellation: client.cancellation,
    onProgress: (params) => {
      if (isRequestId(progressToken)) client.sendProgress({ ...params, progressToken });
    },
    ask: client.era === "legacy" ? (request) => client.ask(request) : undefined,
  };
}

function callerHeadersOf(caller: Caller, traceparent: string): Record<string, string> {
  const { id, issuer, tenant, task } = caller;
  const headers: Record<string, string> = {
    traceparent,
    "toolcharter-caller": encodeHeaderValue(id),
  };
  if (issuer !== undefined) headers["toolcharter-issuer"] = encodeHeaderValue(issuer);
  if (tenant !== undefined) headers["toolcharter-tenant"] = encodeHeaderValue(tenant);
  if (task !== undefined) headers["toolcharter-task"] = encodeHeaderValue(task);
  return headers;
}
