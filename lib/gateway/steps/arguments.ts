import { refusalOfCall } from "../../engine/explain/refusals.ts";
import { isJsonObject, type JsonObject } from "../../engine/json/value.ts";
import type { ServedTool } from "../manifest/served-tool.ts";
import { ErrorCode, RpcError } from "../protocol/errors.ts";
import type { ClientRequest } from "../protocol/message.ts";
import { Refusal } from "../refusal.ts";

/** Returns the very value that passed. The server gets that, never the caller's own bytes. */
export function checkArguments(request: ClientRequest, tool: ServedTool): JsonObject {
  const values = request.params.arguments ?? {};
  const { valid, violations } = tool.checks.checkArguments(values, request.argumentFaults);
  if (valid && isJsonObject(values)) return values;
  if (valid) throw new RpcError(200, ErrorCode.InvalidParams, "arguments must be an object.");
  throw new Refusal(refusalOfCall(tool, violations));
}
