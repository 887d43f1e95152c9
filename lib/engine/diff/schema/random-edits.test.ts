import fc from "fast-check";
import { expect, test } from "vitest";
import { oracleFor } from "../../inclusion/testing/oracle.ts";
import { getAtPointer, withValueAt } from "../../json/pointer.ts";
import { walkSchema } from "../../schema/walk.ts";
import { seeded } from "../../validate/testing/random.ts";
import { diffInputs, diffOutputs } from "../testing/tools.ts";
import { mayBreak } from "../types.ts";

const RUNS = seeded(150);
const SCALARS = [null, 0, 1, 2.5, "", "a", "ab"];
const NAMES = ["a", "b"];

const name = fc.constantFrom(...NAMES);
const scalar = fc.constantFrom(...SCALARS);
const leaf = fc.oneof(
  fc.record({ type: fc.constantFrom("string", "number", "integer", "null", ["string", "null"]) }),
  fc.record({ enum: fc.uniqueArray(scalar, { minLength: 1, maxLength: 3 }) }),
  fc.record({ type: fc.constant("number"), minimum: fc.nat(2) }),
  fc.record({ maxLength: fc.nat(1) }),
);
const valueSchema = fc.oneof(
  leaf,
  fc.record({ anyOf: fc.tuple(leaf, leaf) }),
  fc.record({ oneOf: fc.tuple(leaf, leaf) }),
  fc.record({ not: leaf }),
  fc.record({ type: fc.constant("array"), items: leaf }),
  fc.constant({ $ref: "#/$defs/Value" }),
);
const clause = fc.record(
  {
    properties: fc.dictionary(name, valueSchema, { noNullPrototype: true }),
    required: fc.uniqueArray(name),
  },
  { requiredKeys: [] },
);
const rule = fc.oneof(
  clause,
  fc.record({ anyOf: fc.tuple(clause, clause) }),
  fc.record({ oneOf: fc.tuple(clause, clause) }),
  fc.record({ if: clause, then: clause, else: clause }, { requiredKeys: ["if"] }),
  fc.record({ not: clause }),
  fc.record({ dependentSchemas: fc.dictionary(name, clause, { noNullPrototype: true }) }),
);
const objectSchema = fc.record({
  type: fc.constant("object"),
  properties: fc.record({ a: valueSchema, b: valueSchema }),
  allOf: fc.array(rule, { minLength: 1, maxLength: 2 }),
  $defs: fc.record({ Value: leaf }),
});

/** Replaces one subschema with another of its kind. Both fields stay declared. */
function edited(schema, pick, replacements) {
  const pointers = [];
  walkSchema(schema, (_, pointer) => pointers.push(pointer));
  const pointer = pointers[1 + (pick % (pointers.length - 1))];
  const isValue = /\/properties\/|\/\$defs\//.test(pointer);
  if (pointer.includes("$defs") || /\/properties\/\w+\/./.test(pointer))
    return withValueAt(schema, pointer, replacements.leaf);
  const isRule = /^\/allOf\/\d$/.test(pointer) && getAtPointer(schema, pointer);
  return withValueAt(
    schema,
    pointer,
    isValue ? replacements.value : isRule ? replacements.rule : replacements.clause,
  );
}

const FIELD_VALUES = [undefined, ...SCALARS, true, [], ...SCALARS.map((item) => [item])];
const UNIVERSE = FIELD_VALUES.flatMap((a) =>
  FIELD_VALUES.map((b) => JSON.parse(JSON.stringify({ a, b }))),
);

test("random edits are never wrongly safe, and every witness is true", {
  timeout: RUNS.numRuns * 400,
}, async () => {
  const replacements = fc.record({ leaf, value: valueSchema, rule, clause });
  const edits = fc.array(fc.tuple(fc.nat(), replacements), { minLength: 1, maxLength: 2 });
  const verdicts = new Set();
  await fc.assert(
    fc.asyncProperty(objectSchema, edits, async (generated, steps) => {
      const sender = JSON.parse(JSON.stringify(generated));
      const receiver = JSON.parse(
        JSON.stringify(steps.reduce((schema, step) => edited(schema, ...step), sender)),
      );
      const sends = await oracleFor(sender);
      const receives = await oracleFor(receiver);
      const isBroken = UNIVERSE.some((value) => sends(value) && !receives(value));

      for (const { verdict, changes } of [
        diffInputs(sender, receiver),
        diffOutputs(receiver, sender),
      ]) {
        verdicts.add(verdict);
        expect(verdict).not.toBe("unknown");
        if (isBroken) expect(mayBreak(verdict)).toBe(true);
        for (const { witness } of changes.filter(({ severity }) => severity === "breaking")) {
          expect([sends(witness), receives(witness)]).toEqual([true, false]);
        }
      }
    }),
    RUNS,
  );
  expect([...verdicts]).toEqual(expect.arrayContaining(["safe", "breaking"]));
});
