import { dialectOf, LATER_KEYWORDS } from "../../import/dialects.ts";
import { appendPointer } from "../../json/pointer.ts";
import { getOwn, isJsonObject, type JsonValue } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { listOf } from "../../text/phrases.ts";
import { isOldDraft } from "../closing.ts";
import { flatten, listAt, type Place, soleBranchOf } from "../places.ts";
import type { Edit, Fix } from "../types.ts";
import type { Claim } from "./claims.ts";

/** Whether a schema's own keyword is at least as strict as the one that a claim asks for. */
export function covers(schema: SchemaObject, keyword: string, wanted: JsonValue): boolean {
  const written = schema[keyword];
  if (keyword === "required") {
    return (wanted as string[]).every((name) => listAt(schema, keyword).includes(name));
  }
  const isBound =
    /m(in|ax)/i.test(keyword) && typeof written === "number" && typeof wanted === "number";
  if (!isBound) return written === wanted;
  return /min/i.test(keyword) ? written >= wanted : written <= wanted;
}

/** The edits that make a schema enforce a claim. They never loosen what is there. */
export function fixFor({ kind, rule, target }: Claim): Fix | undefined {
  const edits = kind === "condition" ? conditionEdits(rule, target) : valueEdits(rule, target);
  if (edits === undefined || edits.length === 0) return undefined;
  const added = isJsonObject(rule.items) ? rule.items : rule;
  const keywords = Object.keys(added).filter(
    (keyword) => !covers(target.schema, keyword, added[keyword] ?? null),
  );
  return { title: `Enforce it with ${listOf(keywords)}`, edits };
}

type Site = Pick<Place, "schema" | "pointer" | "document">;

function valueEdits(rule: SchemaObject, site: Site): Edit[] | undefined {
  const { schema, pointer, document } = site;
  // In "this or null", the keywords belong on the branch.
  const branch = soleBranchOf(schema);
  if (branch) {
    return valueEdits(rule, { schema: branch.schema, pointer: pointer + branch.pointer, document });
  }
  if (schema.$ref !== undefined && isOldDraft(document)) return undefined;
  if (isJsonObject(rule.items)) {
    const items = isJsonObject(schema.items) ? schema.items : {};
    return valueEdits(rule.items, { schema: items, pointer: `${pointer}/items`, document });
  }
  const isNullable = [flatten(schema, document).type].flat().includes("null");
  if (rule.multipleOf !== undefined && schema.multipleOf !== undefined) return undefined;
  return Object.entries(rule)
    .filter(([keyword, value]) => !covers(schema, keyword, value))
    .map(([keyword, value]) => ({
      pointer: `${pointer}/${keyword}`,
      value: Array.isArray(value) && isNullable ? [...value, null] : value,
    }));
}

function conditionEdits(
  rule: SchemaObject,
  { schema, pointer, document }: Site,
): Edit[] | undefined {
  if (Array.isArray(rule.required) && rule.properties === undefined) {
    const value = [...new Set([...listAt(schema, "required"), ...rule.required])];
    return [{ pointer: `${pointer}/required`, value }];
  }
  if (isJsonObject(rule.dependentRequired)) {
    const keyword = isOldDraft(document) ? "dependencies" : "dependentRequired";
    const written = isJsonObject(schema[keyword]) ? schema[keyword] : {};
    const entries = Object.entries(rule.dependentRequired);
    if (entries.some(([name]) => isJsonObject(getOwn(written, name)))) return undefined;
    return entries.map(([name, needed]) => ({
      pointer: appendPointer(pointer, keyword, name),
      value: [...new Set([getOwn(written, name) ?? [], needed].flat())],
    }));
  }

  const dialect = isJsonObject(document.root) ? dialectOf(document.root.$schema) : undefined;
  if (LATER_KEYWORDS[dialect ?? "2020-12"].includes("if")) return undefined;
  const needed = "if" in rule ? ["if", "then", "else"] : Object.keys(rule);
  if (needed.every((keyword) => schema[keyword] === undefined)) {
    return Object.entries(rule).map(([keyword, value]) => ({
      pointer: `${pointer}/${keyword}`,
      value,
    }));
  }
  return [{ pointer: `${pointer}/allOf`, value: [...listAt(schema, "allOf"), rule] }];
}
