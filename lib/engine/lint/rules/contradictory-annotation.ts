import { exampleTool } from "../example.ts";
import type { LintRule, Report } from "../rule.ts";
import { effectOfVerb, isDestructive, isPlainVerb } from "../verbs.ts";

const deletion = (readOnlyHint: boolean) =>
  exampleTool("delete_invoice", "Deletes an invoice.", {}, { annotations: { readOnlyHint } });

/** "Create" may mean no more than drawing a chart, and "set" no more than choosing a default. */
const MAY_BE_HARMLESS = /^(?:chart|diagram|graph|plot|preview|summary|report|url|link)s?$/;

export const contradictoryAnnotation: LintRule = {
  id: "contradictory-annotation",
  severity: "warning",
  summary: "An annotation contradicts the name, or another annotation.",
  reason:
    "Clients skip their confirmation for a read-only tool, and gateways retry it. A read that is " +
    "marked destructive teaches people to confirm without looking.",
  fix: "Moves the hint to the cautious side. A hint that is too cautious is left for you to judge.",
  bad: { contracts: [deletion(true)] },
  good: { contracts: [deletion(false)] },

  *check({ nameWords, verb, annotations: { readOnlyHint, destructiveHint } }) {
    const isClear = isPlainVerb(verb) || /^(refund|charge|transfer|withdraw|post|move)$/.test(verb);
    const effect = isClear ? effectOfVerb(verb) : undefined;
    const changesThings = effect === "write" && !MAY_BE_HARMLESS.test(nameWords.at(-1) ?? "");

    if (changesThings && readOnlyHint === true) {
      yield tooTrusting("readOnlyHint", false, verb);
    } else if (isDestructive(verb) && destructiveHint === false) {
      yield tooTrusting("destructiveHint", true, verb);
    } else if (readOnlyHint === true && destructiveHint === true) {
      const message = "The tool is marked both read-only and destructive.";
      yield { pointer: "/annotations/destructiveHint", message };
    } else if (effect === "read" && destructiveHint === true && !isCompound(nameWords)) {
      yield contradiction("destructiveHint", true, verb);
    }
  },
};

function isCompound(words: string[]): boolean {
  return words.includes("or") || words.includes("and");
}

function contradiction(hint: string, written: boolean, verb: string): Report {
  const message = `The name says "${verb}", but ${hint} is ${written}.`;
  return { pointer: `/annotations/${hint}`, message };
}

function tooTrusting(hint: string, value: boolean, verb: string): Report {
  const report = contradiction(hint, !value, verb);
  const edits = [{ pointer: report.pointer, value }];
  return { ...report, fix: { title: `Set ${hint} to ${value}`, edits } };
}
