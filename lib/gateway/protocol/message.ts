import { faultsWithin, type JsonFault } from "../../engine/json/faults.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../../engine/json/value.ts";
import { parseWireJson } from "../../engine/json/wire.ts";
import { ErrorCode, RpcError } from "./errors.ts";

export type RequestId = string | number;

export interface ClientRequest {
  kind: "request";
  id: RequestId;
  method: string;
  params: JsonObject;
  meta: JsonObject;
  /** What parsing lost from a call's arguments. The model can mend these, so they are violations. */
  argumentFaults: JsonFault[];
}

export type ClientMessage =
  | ClientRequest
  | { kind: "notification"; method: string; params: JsonObject }
  | { kind: "response"; id: RequestId; answer: JsonObject };

const ARGUMENTS = "/params/arguments";
const MEMBERS = ["jsonrpc", "id", "method", "params", "result", "error"];

/** Reads one JSON-RPC message, and refuses any that two parsers could read in two ways. */
export function parseMessage(text: string): ClientMessage {
  const { value, faults } = parse(text);
  if (Array.isArray(value)) throw invalid("Batches are not accepted; send one message a request.");
  if (!isJsonObject(value) || value.jsonrpc !== "2.0") throw invalid("This is not JSON-RPC 2.0.");
  const ambiguity = faults.find(isInEnvelope);
  if (ambiguity) throw invalid(ambiguity.message);
  if (!Object.keys(value).every((key) => MEMBERS.includes(key))) {
    throw invalid("The message has a member that JSON-RPC does not define.");
  }

  const { id, method, params = {} } = value;
  if (method === undefined) return responseOf(value);
  if (typeof method !== "string") throw invalid("method must be a string.");
  if (!isJsonObject(params)) throw invalid("params must be an object.");
  if (id === undefined) {
    if (method.startsWith("notifications/")) return { kind: "notification", method, params };
    throw invalid("A request needs an id.");
  }
  if (!isRequestId(id)) throw invalid("id must be a string or an integer.");
  const meta = isJsonObject(params._meta) ? params._meta : {};
  const argumentFaults = faults.length > 0 ? faultsWithin(faults, ARGUMENTS) : faults;
  return { kind: "request", id, method, params, meta, argumentFaults };
}

export function isRequestId(value: JsonValue | undefined): value is RequestId {
  return typeof value === "string" || Number.isSafeInteger(value);
}

function parse(text: string): ReturnType<typeof parseWireJson> {
  try {
    return parseWireJson(text);
  } catch {
    throw new RpcError(400, ErrorCode.Parse, "The request is not JSON, or is nested too deeply.");
  }
}

function isInEnvelope({ pointer }: JsonFault): boolean {
  return !pointer.startsWith(`${ARGUMENTS}/`);
}

function responseOf({ id, result, error }: JsonObject): ClientMessage {
  if (isRequestId(id) && isJsonObject(result)) return { kind: "response", id, answer: { result } };
  if (isRequestId(id) && isJsonObject(error)) return { kind: "response", id, answer: { error } };
  throw invalid("The message has no method, and is not a response.");
}

function invalid(message: string): RpcError {
  return new RpcError(400, ErrorCode.InvalidRequest, message);
}
