import { setTimeout as sleep } from "node:timers/promises";
import { isJsonObject, type JsonObject, setOwn } from "../engine/json/value.ts";
import type { Call, Input } from "./call.ts";
import { Refusal } from "./refusal.ts";

const MAX_ROUNDS = 10;
/** A server that asks nothing, and only hands back its state, wants to be called again later. */
const PAUSE_MS = 250;

/** A 2025 client does not know `input_required`, so the gateway asks it each question in turn. */
export async function gatherInput(call: Call, wanted: JsonObject, round: number): Promise<Input> {
  if (round > MAX_ROUNDS) throw unavailable(call, `it asked more than ${MAX_ROUNDS} times`);
  const input: Input = {};
  if (typeof wanted.requestState === "string") input.requestState = wanted.requestState;
  const questions = Object.entries(isJsonObject(wanted.inputRequests) ? wanted.inputRequests : {});
  if (questions.length === 0) return sleep(PAUSE_MS, input);

  input.inputResponses = {};
  for (const [key, question] of questions) {
    const answer = isJsonObject(question) ? await call.client.ask(inLegacyForm(question)) : {};
    if (answer?.result === undefined) throw unavailable(call, "this client gave no answer");
    setOwn(input.inputResponses, key, answer.result);
  }
  return input;
}

/** In 2025 an elicitation by URL had to carry an id. */
function inLegacyForm(question: JsonObject): JsonObject {
  const { params } = question;
  if (!isJsonObject(params) || params.mode !== "url") return question;
  return { ...question, params: { elicitationId: crypto.randomUUID(), ...params } };
}

function unavailable({ tool }: Call, reason: string): Refusal {
  return new Refusal({
    code: "input_unavailable",
    class: "permission",
    message: `${tool.name} did not finish: its server needs more input, and ${reason}.`,
    next: "Tell the user.",
  });
}
