import { _, Ajv, type Code, type CodeKeywordDefinition, type JSONType } from "ajv";
import type { CoreNode } from "../schema/core.ts";
import { UndecidedError } from "../schema/meter.ts";
import { compilePattern } from "../schema/pattern.ts";
import { undecided } from "./ajv-corrections.ts";
import { Run } from "./ajv-run.ts";
import { toAjvSchema } from "./ajv-schema.ts";
import type { ValidationResult, Validator } from "./types.ts";

/** A keyword whose value is a function of the data. Ajv's code calls it directly. */
function testKeyword(keyword: string, type?: JSONType): CodeKeywordDefinition {
  return {
    keyword,
    type,
    code: (context) => {
      const test = context.gen.scopeValue("keyword", { ref: context.schema });
      context.pass(_`${test}(${context.data})`);
    },
  };
}

/**
 * Checks a definition once for each value, however many paths ask in a row, and builds no errors
 * for its callers to copy into their own.
 */
const REMEMBERED: CodeKeywordDefinition = {
  keyword: "remembered",
  trackErrors: true,
  code: (context) => {
    const { gen, data, parentSchema } = context;
    const last = gen.scopeValue("keyword", { ref: parentSchema.lastVerdict() });
    const valid = gen.name("valid");
    gen.if(_`!${last}.isFor(${data})`, () => {
      context.subschema({ keyword: "remembered", compositeRule: true, createErrors: false }, valid);
      context.reset();
      gen.code(_`${last}.record(${data}, ${valid})`);
    });
    context.pass(_`${last}.valid`);
  },
};

/** Its value is the largest magnitude that is sure of its digits. A larger one is not Ajv's to judge. */
const EXACT_UP_TO: CodeKeywordDefinition = {
  keyword: "exactUpTo",
  type: "number",
  code: ({ gen, data, schema }) => {
    const giveUp = gen.scopeValue("keyword", { ref: undecided });
    gen.if(_`!(${data} <= ${schema} && ${data} >= ${-schema})`, _`${giveUp}()`);
  },
};

/** Keywords that charge a loop to the meter before it runs. Their value is the steps for one round. */
function chargeKeywords(run: Run): CodeKeywordDefinition[] {
  const charge = (
    keyword: string,
    type: JSONType,
    before: string,
    roundsOf: (data: Code) => Code,
  ): CodeKeywordDefinition => ({
    keyword,
    type,
    before,
    code: ({ gen, data, schema }) => {
      const meter = gen.scopeValue("keyword", { ref: run });
      gen.if(_`(${meter}.remaining -= ${roundsOf(data)} * ${schema}) < 0`, _`${meter}.spend(0)`);
    },
  });
  const keyCount = (data: Code): Code => _`Object.keys(${data}).length`;
  return [
    charge("itemSteps", "array", "maxItems", (data) => _`${data}.length`),
    charge("keyCountSteps", "object", "maxProperties", keyCount),
    // After `required`, by which most branches that were not meant have already failed.
    charge("keySteps", "object", "propertyNames", keyCount),
  ];
}

const KEYWORDS = [
  REMEMBERED,
  EXACT_UP_TO,
  testKeyword("test"),
  testKeyword("numberTest", "number"),
  testKeyword("stringTest", "string"),
  testKeyword("arrayTest", "array"),
];

/** Shared by every valid payload, for which making a result would cost as much as the check. */
const VALID = Object.freeze({
  valid: true,
  violations: Object.freeze([]),
}) as unknown as ValidationResult;

/**
 * Passes valid payloads with Ajv's generated code, and gives `settle` the others: the invalid ones,
 * those on which the meter runs out, and all of them if the schema is too large for Ajv.
 */
export function ajvValidatorOf(
  root: CoreNode,
  settle: (value: unknown, isRejected: boolean) => ValidationResult,
): Validator {
  const run = new Run();
  const schema = toAjvSchema(root, run);
  if (schema === undefined) return (value) => settle(value, false);

  const regExp = (source: string) => {
    const pattern = compilePattern(source);
    return { test: (text: string) => pattern.test(text, run), toString: () => source };
  };
  // An instance for each schema: a shared one lets schemas see each other, and never frees them.
  const validate = new Ajv({
    meta: false,
    validateSchema: false,
    strict: false,
    messages: false,
    keywords: [...KEYWORDS, ...chargeKeywords(run)],
    code: { optimize: false, regExp: Object.assign(regExp, { code: "pattern" }) },
  }).compile(schema);

  return (value) => {
    let isValid: boolean | undefined;
    try {
      isValid = validate(value);
    } catch (error) {
      if (!(error instanceof UndecidedError || error instanceof RangeError)) throw error;
    } finally {
      run.reset();
    }
    return isValid ? VALID : settle(value, isValid === false);
  };
}
