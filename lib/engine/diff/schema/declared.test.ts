import fc from "fast-check";
import { expect, test } from "vitest";
import { FAMILIES } from "../../inclusion/testing/families.ts";
import { getAtPointer } from "../../json/pointer.ts";
import { isJsonObject } from "../../json/value.ts";
import { lowerSchema } from "../../schema/lower.ts";
import { acceptorOf } from "../../validate/evaluate.ts";
import { seeded } from "../../validate/testing/random.ts";
import { declaredOnly } from "./declared.ts";

/** Whether some rule names each key where it stands. It reads the schema as written, on its own. */
function isNamed(value, schemas, root) {
  const applied = new Set(schemas.filter(isJsonObject));
  for (const schema of applied) {
    const target = schema.$ref && getAtPointer(root, schema.$ref.slice(1));
    const { allOf, anyOf, oneOf, not, then, dependentSchemas = {} } = schema;
    const inner = [target, allOf, anyOf, oneOf, not, Object.values(dependentSchemas)];
    if (schema.if !== undefined) inner.push(schema.if, then, schema.else);
    for (const part of inner.flat().filter(isJsonObject)) applied.add(part);
  }
  const all = (read) => [...applied].flatMap(read);
  if (Array.isArray(value)) {
    const at = (index) => all((it) => [it.prefixItems?.[index] ?? it.items, it.contains]);
    return value.every((item, index) => isNamed(item, at(index), root));
  }
  return Object.entries(isJsonObject(value) ? value : {}).every(([key, member]) => {
    const names = all((it) => [...Object.keys(it.properties ?? {}), ...(it.required ?? [])]);
    const fields = all((it) => [it.properties?.[key]]);
    return names.includes(key) && isNamed(member, fields, root);
  });
}

test.each(["recursion", "any type", "schemas closed with unevaluated keywords"])(
  "a proof covers every payload whose keys the schema names: %s",
  (family) => {
    const { schema: schemas, universe } = FAMILIES[family];
    const counts = { named: 0, leftOut: 0 };
    const covers = (schema) => {
      const isCovered = acceptorOf(declaredOnly(lowerSchema(schema), true));
      const leftOut = universe.filter((value) => !isCovered(value));
      const named = universe.filter((value) => isNamed(value, [schema], schema));
      expect(named.filter((value) => leftOut.includes(value))).toEqual([]);
      counts.leftOut += leftOut.length;
      counts.named += named.length;
    };
    fc.assert(fc.property(schemas, covers), seeded(40));
    expect(Math.min(counts.named, counts.leftOut)).toBeGreaterThan(400);
  },
);
