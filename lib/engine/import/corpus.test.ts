import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { corpusPath, hasCorpus, realServers } from "../../testing/corpus.ts";
import { interpretSchema } from "../validate/interpret.ts";
import { importContracts } from "./import.ts";
import { upgradeSchema } from "./upgrade.ts";

describe.runIf(hasCorpus)("public data", () => {
  test("every real tool imports, and importing the result changes nothing", () => {
    let count = 0;
    for (const { text } of realServers()) {
      const { contracts, rejected } = importContracts(text);
      expect(rejected).toEqual([]);
      count += contracts.length;
      const again = importContracts(JSON.stringify(contracts));
      expect(again.notices).toEqual([]);
      expect(JSON.stringify(again.contracts)).toBe(JSON.stringify(contracts));
    }
    expect(count).toBe(1933);
  });

  test("every operation of both OpenAPI documents imports", () => {
    for (const file of readdirSync(corpusPath("real-tools/openapi"))) {
      const text = readFileSync(corpusPath("real-tools/openapi", file), "utf8");
      const { contracts, rejected, shared } = importContracts(text);
      expect(rejected).toEqual([]);
      expect(contracts).toHaveLength(text.match(/"operationId"/g).length);
      expect(Object.keys(shared.$defs).length).toBeGreaterThan(100);
    }
  });

  test("draft-07 schemas keep their meaning in the official suite", () => {
    const folder = corpusPath("json-schema-test-suite/tests/draft7");
    const files = readdirSync(folder).filter(
      (file) => file.endsWith(".json") && !/^(format|refRemote)\./.test(file),
    );
    const wrong = [];
    let count = 0;
    for (const file of files) {
      for (const { description, schema, tests } of JSON.parse(
        readFileSync(`${folder}/${file}`, "utf8"),
      )) {
        if (JSON.stringify(schema).includes('"$ref":"http://json-schema.org')) continue;
        const declared =
          schema === true || schema === false
            ? schema
            : { $schema: "http://json-schema.org/draft-07/schema#", ...schema };
        try {
          const validate = interpretSchema(upgradeSchema(declared).schema);
          count += tests.length;
          if (tests.some(({ data, valid }) => validate(data).valid !== valid))
            wrong.push(`${file}: ${description}`);
        } catch (error) {
          wrong.push(`${file}: ${description}: ${error.message}`);
        }
      }
    }
    expect(wrong).toEqual([]);
    expect(count).toBeGreaterThan(700);
  });
});
