import { excerptOf } from "../text/phrases.ts";
import { type ExampleOutcome, runExamples } from "../validate/examples.ts";
import { applyFix } from "./fix.ts";
import { mendedOf, problemsOf } from "./lowered.ts";
import { oncePer, type Report } from "./rule.ts";
import { LintedTool } from "./tool.ts";

/** Nothing for a contract that cannot be read, which another rule reports. */
export const outcomesOf = oncePer((tool: LintedTool): ExampleOutcome[] => {
  if (tool.entriesOf("examples").length === 0 || problemsOf(tool).length > 0) return [];
  return runExamples(mendedOf(tool).contract, { shared: { $defs: tool.shared } });
});

/**
 * Withholds a fix that would make a passing example fail. The example and the finding then
 * disagree, and only the author knows which is right.
 */
export function keepingExamples(report: Report, tool: LintedTool): Report {
  const { fix, ...unfixed } = report;
  // A split hands each example to its part, and extracting a type changes no verdict.
  if (!fix || fix.newContracts || fix.sharedTypes) return report;
  const before = outcomesOf(tool);
  if (!before.some(({ passed }) => passed)) return report;

  const after = outcomesOf(new LintedTool(applyFix(tool.contract, fix), tool.shared));
  const broken = after.find(({ index, passed }) => !passed && before[index]?.passed);
  if (!broken) return report;
  const reason = `No fix is offered, since the example ${excerptOf(broken.name)} would then fail.`;
  return { ...unfixed, message: `${report.message} ${reason}` };
}
