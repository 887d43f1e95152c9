import { useState } from "react";
import type { ExampleVerdict, Verification } from "@/components/engine-worker/jobs/verify";
import type { Marker } from "@/components/monaco/types";
import type { JsonSyntaxError } from "@/lib/engine/json/parse";
import { jsonEqual } from "@/lib/engine/json/value";
import { type Finding, type Fix, LINT_SEVERITIES } from "@/lib/engine/lint/types";

/** Validity is whether the contract works and passes its own examples. Style is lint. */
export interface Problem extends Marker {
  group: "validity" | "style";
  /** It has no place in this draft, and cannot be mended or ignored here. */
  aboutServer?: true;
}

interface Answer<Output> {
  output: Output | undefined;
  error: Error | undefined;
}

/** A check that did not finish must not look like one that passed. */
function unfinished(group: Problem["group"], { message }: Error): Problem[] {
  return [{ group, severity: "error", at: "", message }];
}

/** The same list for as long as it says the same, which on most keystrokes it does. */
export function useValidityProblems(
  syntaxError: JsonSyntaxError | undefined,
  answer: Answer<Verification>,
): Problem[] {
  const problems = validityProblems(syntaxError, answer);
  const [kept, setKept] = useState(problems);
  if (jsonEqual(kept, problems)) return kept;
  setKept(problems);
  return problems;
}

function validityProblems(
  syntaxError: JsonSyntaxError | undefined,
  { output, error }: Answer<Verification>,
): Problem[] {
  const invalid = (at: Problem["at"], message: string): Problem => ({
    group: "validity",
    severity: "error",
    at,
    message,
  });
  if (syntaxError) return [invalid(syntaxError.offset, syntaxError.message)];
  if (error) return unfinished("validity", error);
  const { faults = [], examples = [] } = output ?? {};
  return [
    ...faults.map(({ pointer, message }) => invalid(pointer, message)),
    ...examples
      .filter(({ passed }) => !passed)
      .map((verdict) =>
        invalid(placeOfFailure(verdict), `Example “${verdict.name}”: ${verdict.message}`),
      ),
  ];
}

function placeOfFailure({ index, side, violations: [first] }: ExampleVerdict): string {
  return `/examples/${index}/${first ? side + first.pointer : "failsAt"}`;
}

/** Worst first, and the tool's own before its server's. */
export function styleProblems(
  { output = [], error }: Answer<Finding[]>,
  applyFix: (fix: Fix) => void,
): Problem[] {
  if (error) return unfinished("style", error);
  const rank = ({ severity, aboutServer }: Finding): number =>
    aboutServer ? LINT_SEVERITIES.length : LINT_SEVERITIES.indexOf(severity);
  return output
    .toSorted((left, right) => rank(left) - rank(right))
    .map(({ severity, pointer, message, rule, fix, aboutServer }) => ({
      group: "style",
      aboutServer,
      severity,
      at: pointer,
      message,
      code: rule,
      fix: fix && { title: fix.title.replaceAll("`", ""), apply: () => applyFix(fix) },
    }));
}
