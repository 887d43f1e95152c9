import { _, Ajv, type CodeKeywordDefinition, type JSONType } from "ajv";
import type { CoreNode } from "../schema/core.ts";
import { LIMITS } from "../schema/limits.ts";
import { Meter, UndecidedError } from "../schema/meter.ts";
import { compilePattern } from "../schema/pattern.ts";
import { toAjvSchema } from "./ajv-schema.ts";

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

const KEYWORDS = [
  testKeyword("test"),
  testKeyword("numberTest", "number"),
  testKeyword("stringTest", "string"),
  testKeyword("arrayTest", "array"),
  { ...testKeyword("arrayCharge", "array"), before: "maxItems" },
  { ...testKeyword("objectCharge", "object"), before: "maxProperties" },
  { ...testKeyword("charge"), before: "$ref" },
];

/**
 * Ajv's generated code for a lowered schema. True means valid. False means invalid or undecided,
 * which the evaluator then settles. Undefined when the schema is too large to be worth generating.
 */
export function ajvAcceptorOf(root: CoreNode): ((value: unknown) => boolean) | undefined {
  const meter = new Meter();
  const schema = toAjvSchema(root, meter);
  if (schema === undefined) return undefined;

  const regExp = (source: string) => {
    const pattern = compilePattern(source);
    return { test: (text: string) => pattern.test(text, meter), toString: () => source };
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
    meter.remaining = LIMITS.steps;
    try {
      return validate(value);
    } catch (error) {
      if (error instanceof UndecidedError || error instanceof RangeError) return false;
      throw error;
    }
  };
}
