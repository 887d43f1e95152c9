import { expect, test } from "vitest";
import { SchemaError } from "../schema/error.ts";
import { compileSchema } from "./compile.ts";
import { HOSTILE } from "./testing/hostile.ts";

// The benchmark reports the time that each case takes.
test.each(Object.keys(HOSTILE))("%s ends with a clear outcome", (name) => {
  const { schema, value, outcome } = HOSTILE[name]();
  if (outcome === "SchemaError") {
    expect(() => compileSchema(schema)).toThrow(SchemaError);
  } else {
    const { valid, violations } = compileSchema(schema)(value);
    expect(valid ? "valid" : violations[0].code).toBe(outcome);
  }
});
