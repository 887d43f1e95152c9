import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { corpusPath, hasCorpus, realServers } from "../../testing/corpus.ts";
import { checkSchema } from "../schema/check.ts";
import { interpretSchema } from "../validate/interpret.ts";
import { generateExamples } from "./examples.ts";
import { checkInclusion } from "./inclusion.ts";
import { editSchema } from "./testing/edits.ts";

const isAccepted = (schema) => checkSchema(schema).length === 0;

function officialGroups() {
  const folder = "json-schema-test-suite/tests/draft2020-12";
  // That file expects formats to pass everything, and here they are asserted.
  return readdirSync(corpusPath(folder))
    .filter((file) => file.endsWith(".json") && !["format.json", "vocabulary.json"].includes(file))
    .flatMap((file) => JSON.parse(readFileSync(corpusPath(folder, file), "utf8")))
    .filter(({ schema }) => isAccepted(schema));
}

describe.runIf(hasCorpus)("on third-party data", () => {
  test("a value of the official suite is included in its schema exactly when it is valid", () => {
    const cases = officialGroups().flatMap(({ schema, tests }) =>
      tests.map((it) => ({ ...it, schema })),
    );
    const wrong = cases.filter(({ schema, data, valid }) => {
      const { verdict } = checkInclusion({ const: data }, schema);
      return verdict !== (valid ? "included" : "not-included");
    });
    expect(wrong).toEqual([]);
    expect(cases.length).toBeGreaterThan(1000);
  });

  test("neighbouring schemas of the official suite are decided in line with its values", () => {
    const groups = officialGroups();
    for (const [index, a] of groups.entries()) {
      for (const b of groups.slice(Math.max(0, index - 3), index + 4)) {
        const result = checkInclusion(a.schema, b.schema);
        const pair = `${a.description} within ${b.description}`;
        expect(result.reason, pair).toBeUndefined();
        if (result.verdict !== "included") continue;
        const validate = interpretSchema(b.schema, { allowsUnsafeIntegers: true });
        expect(
          a.tests.filter(({ data, valid }) => valid && !validate(data).valid),
          pair,
        ).toEqual([]);
      }
    }
  });

  test("real tools have valid examples, and are decided against edited copies of themselves", () => {
    const schemas = realServers()
      .flatMap(({ tools }) => tools.slice(0, 40).map(({ inputSchema }) => inputSchema))
      .filter(isAccepted);
    let state = 1;
    const choose = (count) => {
      state = (state * 48_271) % 2_147_483_647;
      return state % count;
    };
    const verdicts = new Set();
    for (const schema of schemas) {
      const values = generateExamples(schema).map(({ value }) => value);
      const passAll = (other) => values.every((value) => interpretSchema(other)(value).valid);
      expect(values.length > 0 && passAll(schema)).toBe(true);

      const edited = editSchema(schema, schema, choose);
      if (!isAccepted(edited)) continue;
      const { verdict } = checkInclusion(schema, edited);
      verdicts.add(verdict).add(checkInclusion(edited, schema).verdict);
      if (verdict === "included") expect(passAll(edited)).toBe(true);
    }
    expect(verdicts).toEqual(new Set(["included", "not-included"]));
  });
});
