import { wordsOf } from "../../text/words.ts";
import { exampleTool, objectOf } from "../example.ts";
import { descriptionOf, fieldAt, labelOf, typesOf, valuesOf } from "../places.ts";
import type { LintRule } from "../rule.ts";
import { namesSecret } from "../secrets.ts";

const MADE_SAFE = /\b(?:masked|redacted|last (?:4|four)|name of|reference to)\b/i;
/** A bare "token" may well be a cursor, so its description decides. */
const CREDENTIAL = /\b(?:auth\w*|bearer|secret|credential|access token|api key|password)\b/i;

const returning = (field: string) =>
  exampleTool(
    "get_user",
    "Reads a user.",
    {},
    { outputSchema: objectOf({ [field]: { type: "string" } }) },
  );

export const secretInOutput: LintRule = {
  id: "secret-in-output",
  severity: "warning",
  summary: "A result holds a credential.",
  reason:
    "Whatever a tool returns enters the model's context, its provider's logs and any later tool " +
    "call. Return a reference, or a masked form.",
  readsSharedTypes: true,
  bad: { contracts: [returning("api_key")] },
  good: { contracts: [returning("api_key_id")] },

  *check({ outputPlaces }) {
    for (const place of outputPlaces) {
      if (place.role !== "property") continue;
      const schema = fieldAt(place).schema;
      const description = descriptionOf(schema);
      const isSecret =
        namesSecret(place.name) ||
        schema.format === "password" ||
        (wordsOf(place.name).at(-1) === "token" && CREDENTIAL.test(description));
      const isFlag = typesOf(schema).join() === "boolean" || valuesOf(schema).length > 0;
      if (!isSecret || isFlag || MADE_SAFE.test(description)) continue;
      yield {
        pointer: place.pointer,
        message: `The result's ${labelOf(place)} looks like a secret, and would reach the model.`,
      };
    }
  },
};
