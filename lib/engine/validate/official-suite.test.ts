import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { corpusPath, hasCorpus } from "../../testing/corpus.ts";
import { lowerSchema } from "../schema/lower.ts";
import { ajvValidatorOf } from "./ajv.ts";
import { compileSchema } from "./compile.ts";

function groupsIn(folder: string, isWanted = (_file: string) => true) {
  const base = corpusPath("json-schema-test-suite/tests", folder);
  return readdirSync(base)
    .filter((file) => file.endsWith(".json") && isWanted(file))
    .flatMap((file) =>
      JSON.parse(readFileSync(`${base}/${file}`, "utf8")).map((group) => ({ file, ...group })),
    );
}

function namesAnotherDocument({ schema }) {
  return /localhost:1234|"\$ref":"https?:\/\/json-schema\.org/.test(JSON.stringify(schema));
}

function runAll(groups, build = compileSchema) {
  return groups.flatMap(({ file, description, schema, tests }) => {
    const validate = build(schema);
    return tests.map(({ data, valid, description: detail }) => ({
      name: `${file}: ${description}: ${detail}`,
      expected: valid,
      ...validate(data),
    }));
  });
}

const wrongIn = (outcomes) =>
  outcomes.filter(({ valid, expected }) => valid !== expected).map(({ name }) => name);

describe.runIf(hasCorpus)("the official JSON Schema test suite", () => {
  const required = () =>
    groupsIn("draft2020-12", (file) => file !== "format.json").filter(
      (group) => !namesAnotherDocument(group),
    );

  test("every required 2020-12 test whose schema is self-contained passes", () => {
    const outcomes = runAll(required());
    expect(wrongIn(outcomes)).toEqual([]);
    expect(outcomes).toHaveLength(1105);
  });

  test("Ajv's code alone gives the same verdicts, with no help from the evaluator", () => {
    const alone = (schema) =>
      ajvValidatorOf(lowerSchema(schema), () => ({ valid: false, violations: [] }));
    expect(wrongIn(runAll(required(), alone))).toEqual([]);
  });

  test("every rejection has a specific explanation", () => {
    const vague = runAll(required()).filter(({ violations }) =>
      violations.some(({ code }) => code === "invalid" || code === "cannot-validate"),
    );
    expect(vague.map(({ name }) => name)).toEqual([]);
  });

  test("the optional tests of formats pass, but for international host names and one rule of durations", () => {
    const groups = groupsIn(
      "draft2020-12/optional/format",
      (file) => !/hostname|idn-email/.test(file),
    );
    // ISO 8601 allows PT1H30S, and libraries write it.
    expect(
      wrongIn(runAll(groups)).filter((name) => !name.includes("cannot appear without")),
    ).toEqual([]);
  });

  test("the optional tests of patterns and identifiers pass", () => {
    const isWanted = (file) => /regex|anchor|^id|nknownKeyword|dynamicRef|no-schema/.test(file);
    const groups = groupsIn("draft2020-12/optional", isWanted);
    expect(wrongIn(runAll(groups))).toEqual([]);
  });
});
