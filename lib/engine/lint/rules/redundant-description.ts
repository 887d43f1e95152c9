import { termsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import { descriptionOf, labelOf } from "../places.ts";
import type { LintRule } from "../rule.ts";

const TYPE_WORDS = new Set(
  termsOf("string str integer int number boolean bool array list object float"),
);
const PADDING = new Set(
  termsOf("value parameter param argument field required optional type tool"),
);
/** "The fields to update" says what becomes of the value. */
const STATES_PURPOSE = /^(?:the )?(?:fields?|values?) to \w/i;

/** Why a description adds nothing to a name, if it does not. */
function emptinessOf(description: string, name: string): string | undefined {
  if (description === "" || description.length > 100 || STATES_PURPOSE.test(description))
    return undefined;
  const named = new Set(termsOf(name));
  const terms = termsOf(description);
  const added = terms.filter((term) => !named.has(term) && !PADDING.has(term));
  if (terms.length === 0 || !added.every((term) => TYPE_WORDS.has(term))) return undefined;
  return added.length > 0 ? "type" : "name";
}

export const redundantDescription: LintRule = {
  id: "redundant-description",
  severity: "info",
  summary: "A description only repeats the type or the name.",
  reason:
    "It costs tokens in every request and tells the model nothing. Say what the value means, " +
    "its unit, or where it comes from.",
  bad: {
    contracts: [
      exampleTool("set_timer", "Rings after a delay.", {
        delay: { type: "integer", description: "An integer." },
      }),
    ],
  },
  good: {
    contracts: [
      exampleTool("set_timer", "Rings after a delay.", {
        delay: { type: "integer", description: "Seconds from now." },
      }),
    ],
  },

  *check(tool) {
    if (emptinessOf(tool.description, tool.name)) {
      yield { pointer: "/description", message: "The description only repeats the tool's name." };
    }
    for (const place of tool.inputPlaces) {
      if (place.role !== "property") continue;
      const repeated = emptinessOf(descriptionOf(place.schema), place.name);
      if (repeated === undefined) continue;
      yield {
        pointer: `${place.pointer}/description`,
        message: `The description of ${labelOf(place)} only repeats its ${repeated}.`,
      };
    }
  },
};
