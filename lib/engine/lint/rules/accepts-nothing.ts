import { isJsonObject, jsonTypeOf } from "../../json/value.ts";
import { objectWith } from "../../schema/build.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { exampleTool } from "../example.ts";
import { nodeAt } from "../lowered.ts";
import { labelOf, listAt, type Place, propertiesOf, requiredOf, wholeOf } from "../places.ts";
import type { LintRule } from "../rule.ts";
import { search } from "../search.ts";
import type { LintedTool } from "../tool.ts";

const seats = (maximum: number) => ({
  ...exampleTool("book_table", "Books a table."),
  inputSchema: {
    type: "object",
    properties: { seats: { type: "integer", minimum: 2, maximum } },
    required: ["seats"],
  },
});

export const acceptsNothing: LintRule = {
  id: "accepts-nothing",
  severity: "error",
  summary: "No value can pass a schema, a field or a branch.",
  reason:
    "Every finding is proved. It is an error when no call or no result can pass, and a warning " +
    "when only one field or branch is unusable. `false` and `not: {}` say so on purpose.",
  bad: { contracts: [seats(1)] },
  good: { contracts: [seats(12)] },

  *check(tool) {
    for (const places of [tool.inputPlaces, tool.outputPlaces]) {
      // Children go first, so that only the cause is reported and not all that holds it.
      const explained = new Set<Place>();
      for (const place of places.toReversed()) {
        if (explained.has(place) || !isUnusable(tool, place)) continue;
        for (let above = place.parent; above; above = above.parent) explained.add(above);
        const isFatal = isEmpty(tool, places.slice(0, 1));
        const subject =
          place.role === "branch"
            ? `This branch of ${labelOf(place)}`
            : `The schema of ${labelOf(place)}`;
        const payload = place.document === tool.input ? "call" : "result";
        yield {
          pointer: place.pointer,
          message: `${subject} can never be met${isFatal ? `, so no ${payload} can pass` : ""}.`,
          ...(!isFatal && { severity: "warning" }),
        };
      }
    }
  },
};

function isUnusable(tool: LintedTool, place: Place): boolean {
  const { schema, role, parent } = place;
  if (isJsonObject(schema.not) && Object.keys(schema.not).length === 0) return false;
  if (role === "branch" && parent && !place.pointer.match(/\/allOf\/\d+$/)) {
    const isPlain = Object.keys(parent.schema).every(
      (keyword) => !CONSTRAINS_BRANCHES.test(keyword),
    );
    // Each search holds the whole union, so in a large one a branch is judged on its own.
    const size = listAt(parent.schema, "oneOf").length + listAt(parent.schema, "anyOf").length;
    if (!isPlain && size <= LARGEST_UNION) return isEmpty(tool, [wholeOf(place), parent, place]);
  }
  if (role === "property" && parent && isShutOut(place, parent)) {
    return (
      isEmpty(tool, [wholeOf(parent), parent], place.name) &&
      !isEmpty(tool, [wholeOf(parent), parent])
    );
  }
  return mayContradictItself(schema) && isEmpty(tool, [place]);
}

const LARGEST_UNION = 50;
const CONSTRAINS_BRANCHES =
  /^(type|properties|required|additionalProperties|oneOf|enum|not|allOf)$/;

/** `additionalProperties` does not see a field that only a branch declares. */
function isShutOut({ name }: Place, parent: Place): boolean {
  const { schema } = wholeOf(parent);
  return schema.additionalProperties === false && !Object.hasOwn(propertiesOf(schema), name);
}

const CAN_CLASH = [
  "not",
  "allOf",
  "if",
  "multipleOf",
  "contains",
  "propertyNames",
  "minProperties",
  "maxProperties",
];
const LIMITING = /^(min|max|exclusive|pattern$|format$|uniqueItems$)/;

/** Most schemas plainly accept something, and are spared the search. */
function mayContradictItself(schema: SchemaObject): boolean {
  if (CAN_CLASH.some((keyword) => keyword in schema)) return true;
  const limits = Object.keys(schema).filter((keyword) => LIMITING.test(keyword));
  if ("enum" in schema || "const" in schema) {
    const [value] = "const" in schema ? [schema.const] : listAt(schema, "enum");
    const isOfType =
      value !== undefined && jsonTypeOf(value) === (schema.type ?? jsonTypeOf(value));
    return (
      !isOfType || limits.length > 0 || "$ref" in schema || ("enum" in schema && "const" in schema)
    );
  }
  if ("$ref" in schema) return limits.length > 0 || "type" in schema;
  const { minimum, maximum } = schema;
  if (limits.length === 2 && Number.isInteger(minimum) && Number(minimum) <= Number(maximum))
    return false;
  return (
    limits.length > 1 || requiredOf(schema).some((name) => propertiesOf(schema)[name] === false)
  );
}

/** Whether it is proved that no value passes all of these places, and holds the field if named. */
function isEmpty(tool: LintedTool, places: Place[], field?: string): boolean {
  const nodes = places.map((place) => nodeAt(tool, place));
  if (!nodes.every((node) => node !== undefined)) return false;
  if (field !== undefined) nodes.push(objectWith([field]));
  return search(tool, nodes).outcome === "none";
}
