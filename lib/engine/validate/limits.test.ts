import { expect, test } from "vitest";
import { SchemaError } from "../schema/error.ts";
import { compileSchema } from "./compile.ts";
import { HOSTILE } from "./testing/hostile.ts";

/** Only a guard against hanging: the benchmark reports the time that each case takes. */
const HANG_MILLISECONDS = 20_000;

test.each(Object.keys(HOSTILE))("%s ends quickly, with a clear outcome", (name) => {
  const { schema, value, outcome } = HOSTILE[name]();
  const start = performance.now();
  if (outcome === "SchemaError") {
    expect(() => compileSchema(schema)).toThrow(SchemaError);
  } else {
    const { valid, violations } = compileSchema(schema)(value);
    expect(valid ? "valid" : violations[0].code).toBe(outcome);
  }
  expect(performance.now() - start).toBeLessThan(HANG_MILLISECONDS);
});

test("compiled validators are kept, but only so many", () => {
  const first = compileSchema({ const: "first" });
  expect(compileSchema({ const: "first" })).toBe(first);
  for (let index = 0; index < 10; index++)
    compileSchema({ description: `${index}`.repeat(400_000) });
  expect(compileSchema({ const: "first" })).not.toBe(first);
});
