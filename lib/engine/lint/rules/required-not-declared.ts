import { bucketsOf } from "../../json/buckets.ts";
import { appendPointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonValue } from "../../json/value.ts";
import type { CoreNode } from "../../schema/core.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { excerptOf } from "../../text/phrases.ts";
import { closestName } from "../../text/suggest.ts";
import { exampleTool, objectOf } from "../example.ts";
import { nodeAt, nodesAround } from "../lowered.ts";
import { type Place, propertiesOf, wholeOf } from "../places.ts";
import type { LintRule, Report } from "../rule.ts";
import { type LintedTool, whileLinted } from "../tool.ts";

const requiring = (name: string) => ({
  ...exampleTool("water_bed", "Waters a garden bed."),
  inputSchema: objectOf({ bed_id: { type: "string" } }, { required: [name] }),
});

export const requiredNotDeclared: LintRule = {
  id: "required-not-declared",
  severity: "error",
  summary: "A required name is not among the properties.",
  reason:
    "The model is never told of the field, so its calls fail, and Gemini refuses the schema. " +
    "It is a warning for a result, and for an object that declares no field at all.",
  fix: "Corrects the name, when a declared one is close to it.",
  bad: { contracts: [requiring("bed")] },
  good: { contracts: [requiring("bed_id")] },

  *check(tool) {
    for (const place of tool.places) {
      const own = propertiesOf(place.schema);
      const strangers = requirementsOf(place.schema, place.pointer).filter(
        ({ name }) => !Object.hasOwn(own, name),
      );
      const nodes = strangers.length > 0 ? nodesFor(place, tool) : [];
      if (nodes.length === 0 || nodes.some(takesOtherNames)) continue;

      const declared = new Set(nodes.flatMap((node) => [...(node.properties?.keys() ?? [])]));
      const isOpenResult =
        place.document !== tool.input && !nodes.some((node) => node.additionalProperties);
      const severity = declared.size === 0 || isOpenResult ? "warning" : "error";
      for (const stranger of strangers) {
        if (!declared.has(stranger.name)) yield { ...reportOn(stranger, declared), severity };
      }
    }
  },
};

const placesByPath = whileLinted((tool: LintedTool) => bucketsOf(tool.places, addressOf));

function addressOf({ document, path }: Place): string {
  return document.pointer + JSON.stringify(path);
}

/** Everything that describes a place's value. A branch may require what is declared elsewhere. */
function nodesFor(place: Place, tool: LintedTool): CoreNode[] {
  const places = placesByPath(tool).get(addressOf(place)) ?? [];
  const wholes = places.filter((other) => wholeOf(other) === other);
  return nodesAround(wholes.flatMap((whole) => nodeAt(tool, whole) ?? []));
}

function takesOtherNames({ patternProperties, additionalProperties }: CoreNode): boolean {
  return patternProperties !== undefined || isJsonObject(additionalProperties?.source);
}

function reportOn({ name, pointer, beside }: Requirement, declared: Set<string>): Report {
  const message = `${excerptOf(name)} is required, but no property has that name.`;
  const unlisted = [...declared].filter((other) => !beside.includes(other));
  const closest = closestName(name, unlisted);
  if (closest === undefined) return { pointer, subject: name, message };
  const fix = { title: `Require "${closest}"`, edits: [{ pointer, value: closest }] };
  return { pointer, subject: name, message: `${message} Did you mean "${closest}"?`, fix };
}

interface Requirement {
  name: string;
  pointer: string;
  /** The list that it stands in. */
  beside: JsonValue[];
}

/** The names that a schema requires, always or under a condition. */
function requirementsOf(schema: SchemaObject, base: string): Requirement[] {
  const listed = (list: JsonValue | undefined, pointer: string): Requirement[] =>
    Array.isArray(list)
      ? list.map((name, index) => ({
          name: String(name),
          pointer: `${pointer}/${index}`,
          beside: list,
        }))
      : [];
  const dependencies = isJsonObject(schema.dependentRequired) ? schema.dependentRequired : {};
  return [
    ...listed(schema.required, `${base}/required`),
    ...Object.entries(dependencies).flatMap(([key, list]) =>
      listed(list, appendPointer(base, "dependentRequired", key)),
    ),
    ...["then", "else"].flatMap((keyword) => {
      const consequence = schema[keyword];
      return isJsonObject(consequence) ? requirementsOf(consequence, `${base}/${keyword}`) : [];
    }),
  ];
}
