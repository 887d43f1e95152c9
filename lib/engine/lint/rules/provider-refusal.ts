import { providerRefusals } from "../../export/refusals.ts";
import { bucketsOf } from "../../json/buckets.ts";
import { listOf } from "../../text/phrases.ts";
import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";

/** These have rules of their own. */
const REPORTED_ELSEWHERE = ["array-without-items", "required-not-declared"];

const filtering = (key: string) =>
  exampleTool("list_loads", "Lists loads.", { [key]: { type: "number" } });

export const providerRefusal: LintRule = {
  id: "provider-refusal",
  severity: "warning",
  summary: "A model provider would refuse the tool as it is written.",
  reason:
    "One such tool fails the whole request, for every tool in it. Exports mend all of these, so " +
    "the finding matters where a client passes MCP tools straight to a provider.",
  bad: { contracts: [filtering("weight<")] },
  good: { contracts: [filtering("max_weight")] },

  *check(tool, { context }) {
    const refusals = providerRefusals(tool.contract, context).filter(
      ({ code }) => !REPORTED_ELSEWHERE.includes(code),
    );
    for (const alike of bucketsOf(refusals, ({ pointer, code }) => `${code} ${pointer}`).values()) {
      const [first, ...others] = alike;
      if (!first) continue;
      const providers = listOf(others.map(({ provider }) => provider));
      const also =
        others.length === 0 ? "" : ` So ${others.length === 1 ? "does" : "do"} ${providers}.`;
      yield { pointer: first.pointer, subject: first.code, message: first.message + also };
    }
  },
};
