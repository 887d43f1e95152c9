import { setTimeout as sleep } from "node:timers/promises";
import type { ContractContext } from "../engine/contract/types.ts";
import { exportTools } from "../engine/export/export.ts";
import type { ExportedTools } from "../engine/export/types.ts";
import { parseJson } from "../engine/json/parse.ts";
import { getAtPointer } from "../engine/json/pointer.ts";
import { isJsonObject, type JsonValue } from "../engine/json/value.ts";
import type { Choice, Chooser } from "../engine/selection/types.ts";
import { shorten } from "../engine/text/phrases.ts";

/** A server that speaks OpenAI's Chat Completions API. */
export interface ModelEndpoint {
  /** The base address, such as "http://localhost:11434/v1". */
  url: string;
  model: string;
  key?: string;
  timeoutMs?: number;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 20_000;

/** Offers the model every tool, as an export for OpenAI would, and reads its first call. */
export function chooserFor(endpoint: ModelEndpoint, context?: ContractContext): Chooser {
  return (contracts) => {
    const exported = exportTools(contracts, "openai-chat", context);
    return async (request) => {
      const messages = [{ role: "user", content: request }];
      const body = JSON.stringify({ model: endpoint.model, messages, tools: exported.tools });
      try {
        return choiceIn(await complete(endpoint, body), exported);
      } catch (error) {
        throw new Error(reasonFor(error as Error, endpoint));
      }
    };
  };
}

async function complete(endpoint: ModelEndpoint, body: string, attempt = 1): Promise<string> {
  const { url, key, timeoutMs = DEFAULT_TIMEOUT_MS } = endpoint;
  const address = new URL(url);
  address.pathname = `${address.pathname.replace(/(\/chat\/completions)?\/?$/, "")}/chat/completions`;
  const response = await fetch(address, {
    method: "POST",
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
    body,
    signal: AbortSignal.timeout(timeoutMs),
  });
  const text = await response.text();
  if (response.ok) return text;

  const isPassing = response.status === 429 || response.status >= 500;
  if (!isPassing || attempt === ATTEMPTS) {
    const detail = getAtPointer(parsed(text), "/error/message") ?? text;
    throw new Error(`The endpoint answered ${response.status}. ${String(detail)}`.trim());
  }
  const asked = Number(response.headers.get("retry-after") ?? Number.NaN) * 1000;
  const pause = Math.min(asked >= 0 ? asked : FIRST_PAUSE_MS * attempt, LONGEST_PAUSE_MS);
  await sleep(pause);
  return complete(endpoint, body, attempt + 1);
}

function parsed(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function choiceIn(text: string, { restore }: ExportedTools): Choice {
  const choice = getAtPointer(parsed(text), "/choices/0");
  if (!isJsonObject(choice) || !isJsonObject(choice.message)) {
    throw new Error(`The answer is not a chat completion: ${text}`);
  }
  const call = getAtPointer(choice.message, "/tool_calls/0/function");
  if (!isJsonObject(call)) {
    if (choice.finish_reason === "length") throw new Error("The model ran out of tokens.");
    return {};
  }
  const name = String(call.name);
  const tool = restore(name, {})?.name ?? name;
  try {
    // Some servers send the arguments as an object, and some send "" when there are none.
    const written = call.arguments || "{}";
    const value = typeof written === "string" ? parseJson(written) : written;
    return { tool, arguments: restore(name, value)?.arguments ?? value };
  } catch (error) {
    return { tool, unreadableArguments: (error as Error).message };
  }
}

/** Some endpoints quote the key that they refuse. */
function reasonFor(
  error: Error,
  { url, key, timeoutMs = DEFAULT_TIMEOUT_MS }: ModelEndpoint,
): string {
  if (error.name === "TimeoutError") return `The endpoint did not answer in ${timeoutMs / 1000} s.`;
  const cause = error.cause as NodeJS.ErrnoException | undefined;
  if (cause) return `${new URL(url).origin} cannot be reached: ${cause.code ?? cause.message}.`;
  return shorten(key ? error.message.replaceAll(key, "…") : error.message, 300);
}
