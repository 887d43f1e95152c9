import { isJsonObject, type JsonObject } from "../../engine/json/value.ts";
import { type Era, GATEWAY_INFO, SERVER_INFO_KEY } from "./revisions.ts";

/** Gives a result, in place, the fields that the client's era asks of every result. */
export function resultFor(era: Era, result: JsonObject): JsonObject {
  const meta = isJsonObject(result._meta) ? result._meta : undefined;
  if (era === "modern") {
    result.resultType ??= "complete";
    result._meta = meta ?? {};
    result._meta[SERVER_INFO_KEY] = GATEWAY_INFO;
    return result;
  }
  delete result.resultType;
  delete meta?.[SERVER_INFO_KEY];
  if (!meta || Object.keys(meta).length === 0) delete result._meta;
  return result;
}
