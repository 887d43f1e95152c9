import { expect, test } from "vitest";
import { fields } from "../../inclusion/testing/builders.ts";
import { interpretSchema } from "../../validate/interpret.ts";
import { diffInputs, object, summary, text } from "../testing/tools.ts";

const use = (name, rest = {}) => ({ $ref: `#/$defs/${name}`, ...rest });

/** With so many ways into its places, a schema's edits are judged by what stands near them. */
function large(properties, Card) {
  const rows = fields(100, () => use("Row"));
  const Row = object(fields(100, () => true));
  return object({ ...rows, ...properties }, { $defs: { Card, Row } });
}

test.each([
  ["first", ["strict", "plain"]],
  ["last", ["plain", "strict"]],
])("an edit to a definition breaks, though its %s use already had the rule", (_, order) => {
  const uses = { strict: use("Card", { required: ["cvv"] }), plain: use("Card") };
  const [before, after] = [[], ["cvv"]].map((required) =>
    large(
      Object.fromEntries(order.map((name) => [name, uses[name]])),
      object({ number: text, cvv: text }, { dependentSchemas: { number: { required } } }),
    ),
  );
  const diff = diffInputs(before, after);
  expect(summary(diff)).toEqual(["breaking made-required"]);
  const verdicts = [before, after].map(
    (schema) => interpretSchema(schema)(diff.changes[0].witness).valid,
  );
  expect(verdicts).toEqual([true, false]);
});
