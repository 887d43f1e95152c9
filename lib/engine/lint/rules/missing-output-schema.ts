import { isJsonObject, type JsonValue } from "../../json/value.ts";
import { inferSchema } from "../../schema/infer.ts";
import type { Schema } from "../../schema/types.ts";
import { countOf } from "../../text/phrases.ts";
import { exampleTool } from "../example.ts";
import { isFreeForm } from "../free-form.ts";
import { propertiesOf } from "../places.ts";
import type { LintRule } from "../rule.ts";
import type { LintedTool } from "../tool.ts";
import type { Fix } from "../types.ts";

const examples = [{ name: "An open account", arguments: {}, result: { balance: 12.5 } }];
const unchecked = exampleTool("get_balance", "Reads the account's balance.", {}, { examples });

export const missingOutputSchema: LintRule = {
  id: "missing-output-schema",
  severity: "warning",
  summary: "Results reach the model unchecked.",
  reason:
    "With no output schema, or one that accepts any object, a gateway cannot stop a malformed " +
    "or leaking result, and a change to the result is never reviewed.",
  fix: "Infers a schema from the results of the contract's passing examples.",
  verifiesFix: true,
  bad: { contracts: [unchecked] },
  good: {
    contracts: [
      {
        ...unchecked,
        outputSchema: {
          type: "object",
          properties: { balance: { type: "number" } },
          required: ["balance"],
        },
      },
    ],
  },

  *check(tool) {
    if (tool.output && !checksNothing(tool.output.root)) return;
    const problem = tool.output
      ? "The output schema describes no field"
      : "There is no output schema";
    const fix = inferredFrom(tool);
    yield {
      pointer: "/outputSchema",
      message: `${problem}, so results reach the model unchecked.`,
      ...(fix && { fix }),
    };
  },
};

function checksNothing(schema: Schema): boolean {
  if (!isJsonObject(schema)) return schema === true;
  // Frameworks wrap an untyped return value as `{"result": {}}`.
  const [only, ...others] = Object.values(propertiesOf(schema));
  const isWrapper = only !== undefined && others.length === 0 && "result" in propertiesOf(schema);
  return isWrapper ? checksNothing(only as Schema) : isFreeForm(schema);
}

function inferredFrom(tool: LintedTool): Fix | undefined {
  const results = tool
    .entriesOf("examples")
    .filter(({ entry }) => entry.result !== undefined && entry.failsAt === undefined)
    .map(({ entry }) => entry.result as JsonValue);
  const inferred = inferSchema(results);
  if (checksNothing(inferred)) return undefined;
  const written = tool.output?.root;
  return {
    title: `Infer it from ${countOf(results.length, "example result")}`,
    edits: [
      { pointer: "/outputSchema", value: { ...(isJsonObject(written) && written), ...inferred } },
    ],
  };
}
