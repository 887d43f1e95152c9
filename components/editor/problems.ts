import type { ExampleVerdict, Verification } from "@/components/engine-worker/jobs";
import type { Marker } from "@/components/monaco/types";
import type { JsonSyntaxError } from "@/lib/engine/json/parse";
import { type Finding, type Fix, LINT_SEVERITIES } from "@/lib/engine/lint/types";

/** Validity is whether the contract works and passes its own examples. Style is lint. */
export interface Problem extends Marker {
  group: "validity" | "style";
}

export function syntaxProblem({ offset, message }: JsonSyntaxError): Problem {
  return { group: "validity", severity: "error", at: offset, message };
}

export function validityProblems({ faults, examples = [] }: Verification): Problem[] {
  const ofFaults = faults.map(({ pointer, message }) => ({ at: pointer, message }));
  const ofExamples = examples.filter(({ passed }) => !passed).map(describeFailure);
  return [...ofFaults, ...ofExamples].map((problem) => ({
    ...problem,
    group: "validity",
    severity: "error",
  }));
}

function describeFailure(verdict: ExampleVerdict): Pick<Problem, "at" | "message"> {
  const [inArguments] = verdict.argumentViolations;
  const [inResult] = verdict.resultViolations;
  const place = inArguments
    ? `/arguments${inArguments.pointer}`
    : inResult
      ? `/result${inResult.pointer}`
      : "/failsAt";
  return {
    at: `/examples/${verdict.index}${place}`,
    message: `Example “${verdict.name}”: ${verdict.message}`,
  };
}

/** Worst first. Without `applyFix`, as while the findings are behind the text, no fix is offered. */
export function styleProblems(findings: Finding[], applyFix?: (fix: Fix) => void): Problem[] {
  const rank = ({ severity }: Finding): number => LINT_SEVERITIES.indexOf(severity);
  return findings
    .toSorted((left, right) => rank(left) - rank(right))
    .map(({ severity, pointer, message, rule, fix }) => ({
      group: "style",
      severity,
      at: pointer,
      message,
      code: rule,
      fix: fix && applyFix && { title: fix.title, apply: () => applyFix(fix) },
    }));
}
