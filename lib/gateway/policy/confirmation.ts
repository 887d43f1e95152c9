import { randomUUID } from "node:crypto";
import { jwtVerify, SignJWT } from "jose";
import { getAtPointer } from "../../engine/json/pointer.ts";
import type { JsonObject, JsonValue } from "../../engine/json/value.ts";
import { escapeInvisibleInJson } from "../../engine/text/invisible.ts";
import type { Call, Ending, Input } from "../call.ts";
import { ANSWER_WINDOW_SECONDS } from "../client.ts";
import { ErrorCode, RpcError } from "../protocol/errors.ts";
import { Refusal } from "../refusal.ts";
import type { Store } from "../state/store.ts";
import { bindingOf } from "./binding.ts";

const STATE_PREFIX = "toolcharter.";
const QUESTION_KEY = "confirmation";
/** Indenting makes deeply nested arguments hundreds of times longer. */
const LONGEST_INDENTED = 10_000;

export function checkClientCanAsk({ client, tool }: Call): void {
  if (client.canAnswer({ method: "elicitation/create" })) return;
  const outcome = "confirmation_unavailable";
  const message = `${tool.name} was not called, because a person must confirm this call and this client cannot ask one.`;
  if (client.era === "legacy") {
    throw new Refusal({ code: outcome, class: "permission", message, next: "Tell the user." });
  }
  const data = { requiredCapabilities: { elicitation: { form: {} } } };
  throw new RpcError(400, ErrorCode.MissingCapability, message, { data, outcome });
}

/** A 2025 client is asked on the call's own stream, so its answer can serve no other call. */
export async function confirmNow(call: Call): Promise<void> {
  const answer = await call.client.ask(questionFor(call));
  checkAnswer(call, answer?.result);
}

/** A modern client calls again with the answer, and with this state to show what was asked. */
export async function requestConfirmation(call: Call, store: Store): Promise<Ending> {
  const state = await new SignJWT({ sub: bindingOf(call), jti: randomUUID() })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime(`${ANSWER_WINDOW_SECONDS}s`)
    .sign(await store.signingKey());
  const result = {
    resultType: "input_required",
    inputRequests: { [QUESTION_KEY]: questionFor(call) },
    requestState: STATE_PREFIX + state,
  };
  return { outcome: "confirmation_requested", result };
}

export function answersConfirmation({ requestState }: Input): boolean {
  return requestState?.startsWith(STATE_PREFIX) === true;
}

/** The state is spent whatever the answer, so a "no" cannot be replayed as a "yes". */
export async function redeemConfirmation(call: Call, input: Input, store: Store): Promise<void> {
  const state = input.requestState?.slice(STATE_PREFIX.length) ?? "";
  const expected = { algorithms: ["HS256"], subject: bindingOf(call) };
  const verified = await jwtVerify(state, await store.signingKey(), expected).catch(() => {});
  // The mark outlives the state, even on a replica whose clock is behind.
  const uses =
    verified &&
    (await store.increment(
      call.caller,
      `confirmation:${verified.payload.jti}`,
      2 * ANSWER_WINDOW_SECONDS,
    ));
  if (uses?.total !== 1) {
    throw new Refusal({
      code: "confirmation_invalid",
      class: "permission",
      message: `${call.tool.name} was not called, because this confirmation is used, has expired or was given for another call.`,
    });
  }
  checkAnswer(call, input.inputResponses?.[QUESTION_KEY]);
}

function questionFor({ caller, tool, arguments: values }: Call): JsonObject {
  const compact = JSON.stringify(values);
  const shown = compact.length > LONGEST_INDENTED ? compact : JSON.stringify(values, null, 2);
  const confirm = { type: "boolean", title: "Allow this call" };
  const params = {
    mode: "form",
    message: escapeInvisibleInJson(
      `Allow ${caller.id} to call ${tool.name} with these arguments?\n${shown}`,
    ),
    // A form with no fields is one that some clients accept without showing it.
    requestedSchema: { type: "object", properties: { confirm }, required: ["confirm"] },
  };
  return { method: "elicitation/create", params };
}

function checkAnswer({ tool }: Call, answer: JsonValue | undefined): void {
  const isAccepted = getAtPointer(answer, "/action") === "accept";
  if (isAccepted && getAtPointer(answer, "/content/confirm") === true) return;
  throw new Refusal({
    code: "confirmation_declined",
    class: "permission",
    message: `${tool.name} was not called, because the person did not confirm it.`,
    next: "Do not try again, or work around it, unless the user asks.",
  });
}
