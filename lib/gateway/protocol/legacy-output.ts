import {
  isJsonObject,
  type JsonObject,
  type JsonValue,
  omitKeys,
} from "../../engine/json/value.ts";
import type { ManifestTool } from "../../engine/manifest/manifest.ts";
import type { Schema } from "../../engine/schema/types.ts";
import { mapSubschemas } from "../../engine/schema/walk.ts";

// In 2025 a structured result had to be an object. The official SDK puts any other under `result`,
// in the schema and in the value, and the gateway does the same on both of its sides.

export function isWrappedForLegacy(schema: Schema | undefined, value?: JsonValue): boolean {
  if (schema === undefined) return !isJsonObject(value);
  return !isJsonObject(schema) || schema.type !== "object";
}

export function isWrapper(value: JsonValue | undefined): value is { result: JsonValue } {
  return isJsonObject(value) && Object.keys(value).length === 1 && Object.hasOwn(value, "result");
}

export function toLegacyTool(tool: ManifestTool): ManifestTool {
  const schema = tool.outputSchema;
  if (schema === undefined || !isWrappedForLegacy(schema)) return tool;
  const result = isJsonObject(schema) ? movedUnderResult(omitKeys(schema, ["$schema"])) : schema;
  return {
    ...tool,
    outputSchema: { type: "object", properties: { result }, required: ["result"] },
  };
}

function movedUnderResult(schema: JsonObject): JsonObject {
  // References inside a schema with an `$id` are relative to it, wherever it stands.
  if (schema.$id !== undefined) return schema;
  const moved = mapSubschemas(schema, (child) =>
    isJsonObject(child.schema) ? movedUnderResult(child.schema) : child.schema,
  );
  if (typeof moved.$ref === "string" && /^#(\/|$)/.test(moved.$ref)) {
    moved.$ref = `#/properties/result${moved.$ref.slice(1)}`;
  }
  return moved;
}
