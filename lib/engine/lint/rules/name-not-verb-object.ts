import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";
import { isVerb } from "../verbs.ts";
import { isVague } from "./vague-name.ts";

export const nameNotVerbObject: LintRule = {
  id: "name-not-verb-object",
  severity: "info",
  summary: "The name does not say what is done to what.",
  reason:
    "A model reads the name first. A noun alone could be a read or a write, and a verb alone " +
    "could apply to anything. The order is free, so `issue_create` passes.",
  bad: { contracts: [exampleTool("invoices", "Lists the open invoices.")] },
  good: { contracts: [exampleTool("list_invoices", "Lists the open invoices.")] },

  *check({ name, nameWords, description }) {
    if (!/^[\w .-]+$/.test(name) || isVague(nameWords)) return;
    // No list holds every verb. One that also opens the description is taken for one.
    const opening = /^[a-z]+/i.exec(description.trimStart())?.[0].toLowerCase() ?? "";
    const hasVerb = nameWords.some(
      (word) => isVerb(word) || (nameWords.length > 1 && [word, `${word}s`].includes(opening)),
    );
    if (hasVerb && nameWords.length > 1) return;
    const lacking = nameWords.length === 1 ? "is a single word" : "has no verb";
    yield {
      pointer: "/name",
      message: `The name ${lacking}. Use a verb and an object, as in list_invoices.`,
    };
  },
};
