import { isJsonObject } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { walkSchema } from "../schema/walk.ts";
import { withCommas } from "../text/phrases.ts";
import type { Measure, StrictRules } from "./dialects.ts";

export type Usage = Record<Measure, number>;

const NOUNS: Record<Measure, string> = {
  tools: "strict tools",
  properties: "properties",
  optionalProperties: "optional parameters",
  unionProperties: "parameters of a union type",
  levels: "levels of nesting",
  nameCharacters: "characters of names and listed values",
  enumValues: "enum values",
  longEnumCharacters: "characters in one enum of more than 250 values",
};
const LONG_ENUM = 250;

export function noUsage(): Usage {
  return Object.fromEntries(Object.keys(NOUNS).map((measure) => [measure, 0])) as Usage;
}

/** What strict mode would count with one more exported schema. */
export function usageWith(schema: SchemaObject, before: Usage): Usage {
  const usage = { ...before, tools: before.tools + 1 };
  const levels: { pointer: string; level: number }[] = [];
  walkSchema(schema, (node, pointer) => {
    const fields = isJsonObject(node.properties) ? Object.entries(node.properties) : [];
    const values = [node.enum ?? [], node.const ?? []].flat();
    const valueCharacters = values.join("").length;
    const definitions = isJsonObject(node.$defs) ? Object.keys(node.$defs) : [];
    usage.properties += fields.length;
    usage.optionalProperties +=
      fields.length - (Array.isArray(node.required) ? node.required.length : 0);
    usage.unionProperties += fields.filter(
      ([, field]) => isJsonObject(field) && (field.anyOf || Array.isArray(field.type)),
    ).length;
    usage.nameCharacters +=
      [...fields.map(([name]) => name), ...definitions].join("").length + valueCharacters;
    usage.enumValues += Array.isArray(node.enum) ? node.enum.length : 0;
    if (values.length > LONG_ENUM)
      usage.longEnumCharacters = Math.max(usage.longEnumCharacters, valueCharacters);

    while (levels.length > 0 && !pointer.startsWith(`${levels.at(-1)?.pointer}/`)) levels.pop();
    const level = (levels.at(-1)?.level ?? 0) + (node.properties || node.items ? 1 : 0);
    levels.push({ pointer, level });
    usage.levels = Math.max(usage.levels, level);
  });
  return usage;
}

/** The first limit that is passed, in words. */
export function limitPassed(
  usage: Usage,
  { limits, isPerRequest }: StrictRules,
): string | undefined {
  for (const [measure, limit] of Object.entries(limits) as [Measure, number][]) {
    if (usage[measure] <= limit) continue;
    const [allowed, needed] = [limit, usage[measure]].map(withCommas);
    return `allows ${allowed} ${NOUNS[measure]}${isPerRequest ? " in a request" : ""}, and this tool would make ${needed}`;
  }
  return undefined;
}
