import { useMemo } from "react";
import { type JobState, useEngineJob } from "@/components/engine-worker/use-engine-job";
import type { Contract } from "@/lib/engine/contract/types";
import type { Reading } from "@/lib/engine/design/draft-text";
import type { Fix } from "@/lib/engine/lint/types";
import { type Problem, styleProblems, syntaxProblem, validityProblems } from "./problems";
import type { Surroundings } from "./use-surroundings";

export interface Analysis {
  verification: JobState<"verify">;
  /** The newest document whose schemas were found sound; none while the present one's are not. */
  contract: Contract | undefined;
  problems: Problem[];
  isLinting: boolean;
  diff: JobState<"diff">;
}

/** Lint and the diff wait for a pause in the typing; the examples never do. */
const PAUSE = { delayMs: 200 };

export function useAnalysis(
  { value: document, error: syntaxError }: Reading,
  published: Contract | undefined,
  { context, lintOptions, publishedShared }: Surroundings,
  applyFix: (fix: Fix) => void,
): Analysis {
  const verification = useEngineJob(
    "verify",
    document === undefined ? undefined : { document, context },
  );
  const verified = verification.output;
  const contract = verified?.examples && (verification.input?.document as Contract);

  const lint = useEngineJob(
    "lint",
    document === undefined ? undefined : { document, options: lintOptions },
    PAUSE,
  );
  const diff = useEngineJob(
    "diff",
    published &&
      contract && { before: published, after: contract, context, beforeShared: publishedShared },
    PAUSE,
  );

  const problems = useMemo((): Problem[] => {
    if (syntaxError) return [syntaxProblem(syntaxError)];
    const validity = verified ? validityProblems(verified) : [];
    // Lint reports a malformed schema too, and once is enough.
    const findings = (lint.output ?? []).filter(
      ({ pointer, severity }) => severity !== "error" || !validity.some(({ at }) => at === pointer),
    );
    return [
      ...unfinished("validity", verification.error),
      ...validity,
      ...unfinished("style", lint.error),
      ...styleProblems(findings, lint.isCurrent ? applyFix : undefined),
    ];
  }, [
    syntaxError,
    verified,
    verification.error,
    lint.output,
    lint.error,
    lint.isCurrent,
    applyFix,
  ]);

  return { verification, contract, problems, isLinting: !lint.isCurrent && !syntaxError, diff };
}

/** A check that did not finish must not look like one that passed. */
function unfinished(group: Problem["group"], error: Error | undefined): Problem[] {
  return error ? [{ group, severity: "error", at: "", message: error.message }] : [];
}
