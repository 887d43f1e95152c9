import type { JsonObject } from "../engine/json/value.ts";
import type { Client } from "./client.ts";
import type { Caller } from "./identity/caller.ts";
import type { ServedTool } from "./manifest/served-tool.ts";
import type { ClientRequest } from "./protocol/message.ts";
import type { Trace } from "./trace.ts";

/** A call whose arguments have passed, on its way through policy, execution and results. */
export interface Call {
  request: ClientRequest;
  caller: Caller;
  client: Client;
  tool: ServedTool;
  arguments: JsonObject;
  trace: Trace;
  /** Requests sent to the server so far. */
  attempts: number;
  /** Whether any of those may have been carried out without the gateway learning how it went. */
  isInDoubt: boolean;
}

/** What a call carries when it answers an `input_required` result. */
export type Input = { inputResponses?: JsonObject; requestState?: string };

/** How a call ended without an error of the gateway's own. */
export interface Ending {
  outcome: "ok" | "tool_error" | "input_required" | "confirmation_requested";
  result: JsonObject;
}
