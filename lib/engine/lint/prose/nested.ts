import { isJsonObject, type JsonValue } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { listAt, propertiesOf } from "../places.ts";

/** The keys that lead to each nested field, by its dotted name. */
type Paths = ReadonlyMap<string, string[]>;

/** Rewrites a rule that treats "address.country" as one field into a rule on the real nesting. */
export function withNesting(rule: SchemaObject, paths: Paths): SchemaObject {
  const { properties, required, dependentRequired, ...applicators } = rule;
  const nest = (value: JsonValue): JsonValue => {
    if (Array.isArray(value)) return value.map(nest);
    return isJsonObject(value) ? withNesting(value, paths) : value;
  };
  const pathOf = (name: JsonValue): string[] => paths.get(String(name)) ?? [String(name)];

  const others = Object.entries(applicators).map(([keyword, value]) => [keyword, nest(value)]);
  const parts: SchemaObject[] = [
    ...(others.length > 0 ? [Object.fromEntries(others)] : []),
    ...Object.entries(propertiesOf(rule)).map(([name, test]) => testAt(pathOf(name), test)),
    ...listAt(rule, "required").map((name) => presenceAt(pathOf(name))),
    ...Object.entries(isJsonObject(dependentRequired) ? dependentRequired : {}).map(
      ([name, needed]) =>
        withNesting({ if: { required: [name] }, then: { required: needed } }, paths),
    ),
  ];
  return parts.length === 1 ? (parts[0] ?? {}) : { allOf: parts };
}

function testAt([name = "", ...below]: string[], test: JsonValue): SchemaObject {
  return { properties: { [name]: below.length > 0 ? testAt(below, test) : test } };
}

function presenceAt([name = "", ...below]: string[]): SchemaObject {
  if (below.length === 0) return { required: [name] };
  return { required: [name], properties: { [name]: { type: "object", ...presenceAt(below) } } };
}
