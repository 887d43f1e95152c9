import { _, Ajv, type CodeKeywordDefinition, type JSONType } from "ajv";
import type { CoreNode } from "../schema/core.ts";
import { UndecidedError } from "../schema/meter.ts";
import { compilePattern } from "../schema/pattern.ts";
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

const KEYWORDS = [
  REMEMBERED,
  testKeyword("test"),
  testKeyword("numberTest", "number"),
  testKeyword("stringTest", "string"),
  testKeyword("arrayTest", "array"),
  { ...testKeyword("arrayCharge", "array"), before: "maxItems" },
  { ...testKeyword("objectCharge", "object"), before: "maxProperties" },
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
    keywords: KEYWORDS,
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
