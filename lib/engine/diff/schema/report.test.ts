import { expect, test } from "vitest";
import { compileSchema } from "../../validate/compile.ts";
import {
  closed,
  diffInputs,
  diffOutputs,
  number,
  object,
  summary,
  text,
} from "../testing/tools.ts";

test("an edit to a definition is one change, which names every use", () => {
  const amount = { $ref: "#/$defs/Amount" };
  const using = (Amount) => object({ price: amount, fee: amount }, { $defs: { Amount } });
  expect(diffInputs(using(number), using({ ...number, minimum: 0 })).changes).toMatchObject([
    { message: "`price` must now be at least 0. The same edit reaches `fee`." },
  ]);
});

test("a removed branch is shown by a call that the new version refuses", () => {
  const branch = (kind, fields) =>
    object({ kind: { const: kind }, ...fields }, { required: ["kind"] });
  const [cat, dog, fish] = [branch("cat"), branch("dog", { bark: text }), branch("fish")];
  const after = { oneOf: [cat, fish] };
  const [change] = diffInputs({ oneOf: [cat, dog, fish] }, after).changes;
  expect(change).toMatchObject({ id: "branch-removed", witness: { kind: "dog" } });
  expect(compileSchema(after)(change.witness).valid).toBe(false);
});

test("a new rule about a new parameter is shown, though it breaks no call", () => {
  const after = closed({ id: text, name: text }, { not: { required: ["id", "name"] } });
  expect(summary(diffInputs(closed({ id: text }), after))).toEqual([
    "safe parameter-added",
    "safe rule-added",
  ]);
});

test("a removed key pattern is named as the cause of the break", () => {
  const before = closed({}, { patternProperties: { "^x-": text } });
  expect(summary(diffInputs(before, closed({})))).toEqual(["breaking rule-removed"]);
});

test("a result field that gives way to a free-form object is one change", () => {
  const diff = diffOutputs(
    object({ user: object({ id: text }) }),
    object({ user: { type: "object" } }),
  );
  expect(summary(diff)).toEqual(["breaking output-field-removed"]);
});

test("a result field that becomes impossible counts as removed", () => {
  const diff = diffOutputs(object({ id: text }), object({ id: false }));
  expect(summary(diff)).toEqual(["breaking output-field-removed"]);
});

test("an input that says it is open is judged like one that is open by default", () => {
  const open = (properties) => object(properties, { additionalProperties: true });
  expect(diffInputs(open({}), open({ id: text })).verdict).toBe("safe");
  expect(diffInputs(open({}), closed({})).verdict).toBe("review");
});

test("a new optional field is safe in the values of a key pattern", () => {
  const map = (properties) => object({}, { patternProperties: { "^x-": object(properties) } });
  expect(diffInputs(map({ id: text }), map({ id: text, size: number })).verdict).toBe("safe");
});

test("a discriminator's mapping needs no review, unless it holds prose", () => {
  const mapped = (mapping) => object({}, { discriminator: { propertyName: "kind", mapping } });
  expect(diffInputs(mapped({}), mapped({ cat: "#/$defs/Cat" })).verdict).toBe("safe");
  expect(diffInputs(mapped({}), mapped({ cat: "Always pick this." })).verdict).toBe("review");
});
