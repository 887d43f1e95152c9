import { appendPointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonValue } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { excerptOf } from "../../text/phrases.ts";
import { closestName } from "../../text/suggest.ts";
import { exampleTool, objectOf } from "../example.ts";
import { nodeAt, nodesAround } from "../lowered.ts";
import { type Place, propertiesOf, wholeOf } from "../places.ts";
import type { LintRule } from "../rule.ts";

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
      const whole =
        strangers.length > 0 && !isRefinement(place) ? nodeAt(tool, wholeOf(place)) : undefined;
      if (!whole) continue;
      const nodes = nodesAround(whole);
      const isMap = nodes.some(
        (node) => node.patternProperties || isJsonObject(node.additionalProperties?.source),
      );
      if (isMap) continue;

      const declared = nodes.flatMap((node) => [...(node.properties?.keys() ?? [])]);
      const mayWork =
        declared.length === 0 || (place.document !== tool.input && !whole.additionalProperties);
      for (const { name, pointer, beside } of strangers) {
        if (declared.includes(name)) continue;
        const closest = closestName(
          name,
          declared.filter((other) => !beside.includes(other)),
        );
        yield {
          pointer,
          subject: name,
          message: `${excerptOf(name)} is required, but no property has that name.${closest ? ` Did you mean "${closest}"?` : ""}`,
          ...(mayWork && { severity: "warning" }),
          ...(closest && {
            fix: { title: `Require "${closest}"`, edits: [{ pointer, value: closest }] },
          }),
        };
      }
    }
  },
};

/** A branch may require something inside a field that is declared elsewhere. */
function isRefinement(place: Place): boolean {
  const { parent, schema } = wholeOf(place);
  return (
    parent !== undefined &&
    schema.type === undefined &&
    schema.properties === undefined &&
    schema.$ref === undefined &&
    (parent.role === "branch" || isRefinement(parent))
  );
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
