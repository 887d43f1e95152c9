import { dialectOf } from "../import/dialects.ts";
import { appendPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonValue } from "../json/value.ts";
import { excerptOf, listOf } from "../text/phrases.ts";
import { closestName } from "../text/suggest.ts";
import type { SchemaProblem } from "./error.ts";
import { compilePattern } from "./pattern.ts";
import { TYPE_NAMES, TYPES_BY_ALIAS } from "./type-names.ts";
import { isSchema } from "./walk.ts";

/** Checks a keyword's value. Pointers in what it returns are relative to that value. */
type Check = (value: JsonValue, label: string) => SchemaProblem[];

/** Worth suggesting, but not sure enough for an import to assume. */
const LIKELY_TYPES = new Map([
  ["decimal", "number"],
  ["text", "string"],
  ["map", "object"],
  ["tuple", "array"],
]);

function problem(code: string, message: string): SchemaProblem[] {
  return [{ pointer: "", code, message }];
}

function mustBe(expected: string, accepts: (value: JsonValue) => boolean): Check {
  return (value, label) =>
    accepts(value)
      ? []
      : problem("invalid-keyword", `${label} must be ${expected}, not ${excerptOf(value)}.`);
}

/** Checks a list or a map, then each of its members. */
function each(container: Check, member: Check): Check {
  return (value, label) => {
    const problems = container(value, label);
    if (problems.length > 0) return problems;
    for (const [key, item] of Object.entries(value as object)) {
      for (const found of item === undefined ? [] : member(item, `Each entry of ${label}`)) {
        problems.push({ ...found, pointer: appendPointer("", key) + found.pointer });
      }
    }
    return problems;
  };
}

const aString = mustBe("a string", (value) => typeof value === "string");
const aNumber = mustBe("a number", Number.isFinite);
const aCount = mustBe(
  "a whole number, 0 or more",
  (value) => Number.isInteger(value) && Number(value) >= 0,
);
const aSchema = mustBe("a schema (an object, true or false)", isSchema);
const anObject = mustBe("an object", isJsonObject);
const aFilledList = mustBe(
  "a list with at least one entry",
  (value) => Array.isArray(value) && value.length > 0,
);
const names = each(mustBe("a list of property names", Array.isArray), aString);
const schemaMap = each(anObject, aSchema);
const schemaList = each(aFilledList, aSchema);

const aTypeName: Check = (value) => {
  if (typeof value === "string" && TYPE_NAMES.includes(value)) return [];
  const written = typeof value === "string" ? value : excerptOf(value);
  const meant =
    TYPES_BY_ALIAS.get(written.toLowerCase()) ??
    LIKELY_TYPES.get(written.toLowerCase()) ??
    closestName(written, TYPE_NAMES);
  const advice = meant ? `Did you mean "${meant}"?` : `Use ${listOf(TYPE_NAMES, "or")}.`;
  return problem("unknown-type", `${excerptOf(value)} is not a JSON Schema type. ${advice}`);
};

const aPattern: Check = (value, label) => {
  if (typeof value !== "string") return aString(value, label);
  try {
    compilePattern(value);
    return [];
  } catch (error) {
    const reason = (error as Error).message;
    return problem("invalid-pattern", `The pattern ${excerptOf(value)} cannot be read: ${reason}.`);
  }
};

const patternMap: Check = (value, label) => {
  const patterns = isJsonObject(value) ? Object.keys(value) : [];
  const unreadable = patterns.flatMap((key) =>
    aPattern(key, label).map((found) => ({ ...found, pointer: appendPointer("", key) })),
  );
  return [...schemaMap(value, label), ...unreadable];
};

const aDialect: Check = (value) =>
  dialectOf(value)
    ? []
    : problem(
        "unknown-dialect",
        `The dialect ${excerptOf(value, 100)} is not supported. Use 2020-12, 2019-09, draft-07, draft-06 or draft-04.`,
      );

const typeList = each(aFilledList, aTypeName);

function all(keywords: string, check: Check): [string, Check][] {
  return keywords.split(" ").map((keyword) => [keyword, check]);
}

/** Every keyword that bears on a verdict. Annotations and unknown keywords may hold anything. */
const CHECKS = new Map<string, Check>([
  ["$schema", aDialect],
  ["type", (value, label) => (Array.isArray(value) ? typeList : aTypeName)(value, label)],
  ["enum", mustBe("a list of values", Array.isArray)],
  [
    "multipleOf",
    mustBe("a number above 0", (value) => Number.isFinite(value) && Number(value) > 0),
  ],
  ["uniqueItems", mustBe("true or false", (value) => typeof value === "boolean")],
  ["pattern", aPattern],
  ["patternProperties", patternMap],
  ["required", names],
  ["dependentRequired", each(anObject, names)],
  ["prefixItems", each(mustBe("a list of schemas", Array.isArray), aSchema)],
  ...all("$id $ref $anchor $dynamicRef $dynamicAnchor format", aString),
  ...all("minimum maximum exclusiveMinimum exclusiveMaximum", aNumber),
  ...all("minLength maxLength minItems maxItems minContains maxContains", aCount),
  ...all("minProperties maxProperties", aCount),
  ...all("items contains additionalProperties propertyNames not if then else", aSchema),
  ...all("unevaluatedItems unevaluatedProperties", aSchema),
  ...all("$defs properties dependentSchemas", schemaMap),
  ...all("allOf anyOf oneOf", schemaList),
]);

/** What is wrong with one keyword's value, with pointers relative to the schema that holds it. */
export function problemsOfKeyword(keyword: string, value: JsonValue): SchemaProblem[] {
  const problems = CHECKS.get(keyword)?.(value, keyword) ?? [];
  return problems.map((found) => ({ ...found, pointer: `/${keyword}${found.pointer}` }));
}
