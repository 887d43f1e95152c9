/**
 * Validation against stock Ajv (2020-12, with ajv-formats), on real tools' input schemas and on
 * the example transfer contract.
 *
 * Each case is one schema with a valid call, made by the solver, and the same call with one
 * mistake. Both sides get payloads fresh from `JSON.parse`, in alternating rounds; a side's time is
 * its fastest round. "Explained" compares our full explanation with Ajv's bare rejection. A group's
 * row is its case with the median ratio.
 */
import { readdirSync, readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { fullFormats } from "ajv-formats/dist/formats.js";
import { importContracts } from "../lib/engine/import/import.ts";
import { generateExamples } from "../lib/engine/inclusion/examples.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../lib/engine/json/value.ts";
import type { SchemaObject } from "../lib/engine/schema/types.ts";
import { bundleSchema } from "../lib/engine/shared/bundle.ts";
import { library } from "./built-library.ts";
import { dataPath, formatMilliseconds, median, type Row, report } from "./harness.ts";

const { compileSchema } = library;

interface Case {
  schema: SchemaObject;
  valid: JsonValue;
  invalid: JsonValue;
}

const CASES_IN_GROUP = 9;
const ROUNDS = 9;
const ROUND_MILLISECONDS = 4;

function stockAjv(schema: SchemaObject): (value: unknown) => boolean {
  return new Ajv2020({
    strict: false,
    logger: false,
    validateSchema: false,
    meta: false,
    formats: fullFormats,
  }).compile(schema);
}

function realSchemas(): SchemaObject[] {
  return readdirSync(dataPath("real-tools/servers"))
    .flatMap(
      (file) =>
        importContracts(readFileSync(dataPath("real-tools/servers", file), "utf8")).contracts,
    )
    .map(({ inputSchema }) => inputSchema)
    .filter(({ properties }) => isJsonObject(properties) && Object.keys(properties).length > 0)
    .sort((left, right) => JSON.stringify(left).length - JSON.stringify(right).length);
}

/** The fullest generated call, and that call with its last checked field given the wrong type. */
function caseOf(schema: SchemaObject): Case[] {
  const calls = generateExamples(schema)
    .map(({ value }) => value)
    .filter(isJsonObject);
  const valid =
    calls.sort((left, right) => JSON.stringify(right).length - JSON.stringify(left).length)[0] ??
    {};
  const invalid = Object.entries(valid)
    .map(([key, value]) => ({ ...valid, [key]: typeof value === "string" ? 7 : "seven" }))
    .findLast((call) => !compileSchema(schema)(call).valid);
  return invalid && stockAjv(schema)(valid) ? [{ schema, valid, invalid }] : [];
}

function transferCase(): Case {
  const read = (file: string): JsonObject =>
    JSON.parse(readFileSync(new URL(`../examples/workspace/${file}`, import.meta.url), "utf8"));
  const shared = read("shared.json") as { $defs: Record<string, SchemaObject> };
  const schema = bundleSchema(read("bank/transfer_funds.json").inputSchema as SchemaObject, {
    shared,
  }) as SchemaObject;
  const invalid = {
    transfer_type: "internal",
    source_account: "CHK100200",
    destination_account: "SAV300400",
    amount: 12500,
  };
  return { schema, invalid, valid: { ...invalid, compliance_approval_code: "CMP-2027-7K4Q" } };
}

/** Keeps each answer alive, so that the compiler cannot drop the work. */
const sink: unknown[] = [];

function millisecondsEach(checks: ((value: unknown) => unknown)[], payload: JsonValue): number[] {
  const copies = Array.from({ length: 256 }, () => JSON.parse(JSON.stringify(payload)));
  const round = (check: (value: unknown) => unknown): number => {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < ROUND_MILLISECONDS; calls += copies.length) {
      for (const copy of copies) sink[0] = check(copy);
    }
    return (performance.now() - start) / calls;
  };
  const rounds = Array.from({ length: 2 * ROUNDS }, () => checks.map(round)).slice(ROUNDS);
  return checks.map((_, side) => Math.min(...rounds.map((times) => times[side] ?? 0)));
}

function rowsOf(group: string, cases: Case[]): Row[] {
  return (["valid", "invalid"] as const).map((kind) => {
    const timed = cases.map((each) => {
      const [ours = 0, theirs = 0] = millisecondsEach(
        [compileSchema(each.schema), stockAjv(each.schema)],
        each[kind],
      );
      return { ours, theirs, ratio: ours / theirs };
    });
    const ratios = timed.map(({ ratio }) => ratio);
    const middle = timed[ratios.indexOf(median(ratios))] as (typeof timed)[number];
    const worst =
      cases.length > 1 ? ` (worst of ${cases.length}: ${Math.max(...ratios).toFixed(1)})` : "";
    return {
      case: `${group}, ${kind === "valid" ? "valid" : "explained"}${worst}`,
      ours: formatMilliseconds(middle.ours),
      baseline: formatMilliseconds(middle.theirs),
      ratio: middle.ratio,
      goal: kind === "valid" ? "≤ 1.5" : "< 100",
    };
  });
}

function compileRow(schemas: SchemaObject[]): Row {
  const [ours = 0, theirs = 0] = [compileSchema, stockAjv].map((compile) => {
    const start = performance.now();
    for (const schema of schemas) compile(schema);
    return (performance.now() - start) / schemas.length;
  });
  const figures = { ours: formatMilliseconds(ours), baseline: formatMilliseconds(theirs) };
  return { case: "Compiling one real schema, mean", ...figures, ratio: ours / theirs };
}

const schemas = realSchemas();
const casesFrom = (candidates: SchemaObject[]): Case[] =>
  candidates
    .slice(0, 2 * CASES_IN_GROUP)
    .flatMap(caseOf)
    .slice(0, CASES_IN_GROUP);
report("Validation", "Stock Ajv", [
  compileRow(schemas.filter((_, index) => index % 3 === 0)),
  ...rowsOf("Schemas of median size", casesFrom(schemas.slice(schemas.length / 2))),
  ...rowsOf("The largest schemas", casesFrom(schemas.toReversed())),
  ...rowsOf("Transfer: a union, a conditional, closed", [transferCase()]),
]);
