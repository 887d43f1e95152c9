import { addTo } from "../json/buckets.ts";
import { isJsonObject, type JsonObject, type JsonValue, jsonTypeOf } from "../json/value.ts";
import { FORMATS } from "./formats.ts";
import type { SchemaObject } from "./types.ts";

/** Formats that ordinary text is never mistaken for. */
const RECOGNISABLE_FORMATS = ["date-time", "date", "uuid", "email"];

/**
 * A schema that accepts every sample and claims little else. Objects stay open and numbers stay
 * unbounded, because a few samples cannot show that a limit exists.
 */
export function inferSchema(samples: readonly JsonValue[]): SchemaObject {
  const types = [...new Set(samples.map(jsonTypeOf))];
  // A lone null says that the value may be missing, and nothing of what it is when present.
  if (types.every((type) => type === "null")) return {};
  return {
    type: types.length === 1 ? (types[0] as string) : types,
    ...inferFormat(samples.filter((sample) => typeof sample === "string")),
    ...inferItems(samples.filter((sample) => Array.isArray(sample))),
    ...inferProperties(samples.filter(isJsonObject)),
  };
}

function inferFormat(strings: string[]): SchemaObject {
  if (strings.length === 0) return {};
  const format = RECOGNISABLE_FORMATS.find((name) =>
    strings.every((text) => FORMATS.get(name)?.test(text)),
  );
  return format === undefined ? {} : { format };
}

function inferItems(arrays: JsonValue[][]): SchemaObject {
  return arrays.length === 0 ? {} : { items: inferSchema(arrays.flat()) };
}

function inferProperties(objects: JsonObject[]): SchemaObject {
  const valuesByName = new Map<string, JsonValue[]>();
  for (const [name, value] of objects.flatMap((object) => Object.entries(object))) {
    addTo(valuesByName, name, value);
  }
  if (valuesByName.size === 0) return {};
  const entries = [...valuesByName];
  const properties = Object.fromEntries(
    entries.map(([name, values]) => [name, inferSchema(values)]),
  );
  const required = entries
    .filter(([, values]) => values.length === objects.length)
    .map(([name]) => name);
  return required.length === 0 ? { properties } : { properties, required };
}
