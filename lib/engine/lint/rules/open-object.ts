import type { SchemaObject } from "../../schema/types.ts";
import { closingKeywordFor, saysWhatElseIsAllowed } from "../closing.ts";
import { exampleTool } from "../example.ts";
import { isPartOfAnother } from "../parts.ts";
import { labelOf, type Place, propertiesOf, requiredOf, typesOf } from "../places.ts";
import type { LintRule } from "../rule.ts";
import type { LintedTool } from "../tool.ts";
import type { Fix } from "../types.ts";

const closed = exampleTool("list_orders", "Lists orders.", { status: { type: "string" } });

export const openObject: LintRule = {
  id: "open-object",
  severity: "warning",
  summary: "An object accepts fields that it does not declare.",
  reason:
    "A misspelt or invented argument passes and is ignored, so a filter silently does not apply. " +
    "An object that sets `additionalProperties` itself has made its choice, unless it is the " +
    "arguments. Results may stay open.",
  fix: "Closes it with `additionalProperties`, or `unevaluatedProperties` beside a union.",
  bad: {
    contracts: [
      { ...closed, inputSchema: { type: "object", properties: { status: { type: "string" } } } },
    ],
  },
  good: { contracts: [closed] },

  *check(tool) {
    for (const place of tool.inputPlaces) {
      if (!isOpen(place, tool)) continue;
      const fix = closing(place);
      yield {
        pointer: place.pointer,
        message:
          place.role === "root"
            ? "Undeclared arguments pass, so a misspelt one is silently ignored."
            : `${labelOf(place)} accepts undeclared fields, so a misspelt one is silently ignored.`,
        ...(fix && { fix }),
      };
    }
  },
};

function isOpen(place: Place, tool: LintedTool): boolean {
  const { schema, role } = place;
  if (role === "root") {
    const isClosed = schema.additionalProperties !== true && saysWhatElseIsAllowed(schema);
    return typesOf(schema).includes("object") && !isClosed && !isLeftToBranches(schema);
  }
  const hasFields = Object.keys(propertiesOf(schema)).length > 0;
  return hasFields && !saysWhatElseIsAllowed(schema) && !isPartOfAnother(place, tool);
}

/** With no fields of its own, each branch or the referenced type answers for itself. */
function isLeftToBranches(schema: SchemaObject): boolean {
  const keywords = ["$ref", "oneOf", "anyOf"];
  return schema.properties === undefined && keywords.some((keyword) => keyword in schema);
}

function closing(place: Place): Fix | undefined {
  const { schema, pointer } = place;
  // Closing would shut out a required name that is not declared, or arguments left open on purpose.
  const isUndeclared = (name: string): boolean => !Object.hasOwn(propertiesOf(schema), name);
  const mayBeFreeForm = schema.additionalProperties === true || schema.properties === undefined;
  if (mayBeFreeForm || requiredOf(schema).some(isUndeclared)) return undefined;
  const keyword = closingKeywordFor(place);
  if (keyword === undefined) return undefined;
  return {
    title: `Set ${keyword} to false`,
    edits: [{ pointer: `${pointer}/${keyword}`, value: false }],
  };
}
