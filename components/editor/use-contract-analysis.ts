import { useMemo, useState } from "react";
import type { ExampleVerdict } from "@/components/engine-worker/jobs/verify";
import { PAUSE_IN_TYPING, useEngineJob } from "@/components/engine-worker/use-engine-job";
import type { Contract } from "@/lib/engine/contract/types";
import type { JsonValue } from "@/lib/engine/json/value";
import type { Fix } from "@/lib/engine/lint/types";
import type { Analysis } from "./designer-context";
import type { Draft } from "./draft/use-draft";
import { type Problem, styleProblems, useValidityProblems } from "./problems";
import type { Surroundings } from "./use-surroundings";

export interface ContractAnalysis extends Analysis {
  /** The newest version of the draft that was sound enough to run. */
  contract: Contract | undefined;
  /** Whether the text has since become something that is not. */
  isPaused: boolean;
  /** Absent while the examples cannot run. */
  examples: ExampleVerdict[] | undefined;
}

/** Examples run on each keystroke. Lint and the diff wait for a pause, on a worker of their own. */
export function useContractAnalysis(
  { reading, state }: Draft,
  { context, lintOptions, publishedShared }: Surroundings,
  applyFix: (fix: Fix, madeFor: JsonValue | undefined) => void,
): ContractAnalysis {
  const { value: document, error: syntaxError } = reading;
  const isParsed = document !== undefined;
  const verification = useEngineJob("verify", isParsed ? { document, context } : undefined);

  const isSound = verification.output?.faults.length === 0;
  const [lastSound, setLastSound] = useState<Contract>();
  const contract = isSound ? (verification.input?.document as Contract) : lastSound;
  if (contract !== lastSound) setLastSound(contract);
  const isPaused = !isParsed || (verification.input !== undefined && !isSound);

  const published = state.remote.published?.document as Contract | undefined;
  const lint = useEngineJob(
    "lint",
    isParsed ? { document, options: lintOptions } : undefined,
    PAUSE_IN_TYPING,
  );
  const diff = useEngineJob(
    "diff",
    published && contract && { published, publishedShared, contract, context },
    PAUSE_IN_TYPING,
  );

  const validity = useValidityProblems(syntaxError, verification);
  const { output: findings, error: lintError, input: linted } = lint;
  const style = useMemo(
    () =>
      styleProblems({ output: findings, error: lintError }, (fix) =>
        applyFix(fix, linted?.document),
      ),
    [findings, lintError, linted, applyFix],
  );
  const problems = useMemo((): Problem[] => {
    if (syntaxError) return validity;
    // A broken reference is a lint error too. One report is enough, unless the second has a fix.
    const isRepeat = ({ at, severity, fix }: Problem): boolean =>
      severity === "error" && !fix && validity.some((known) => known.at === at);
    return [...validity, ...style.filter((problem) => !isRepeat(problem))];
  }, [syntaxError, validity, style]);

  return {
    problems,
    isChecking: isParsed && !(verification.isCurrent && lint.isCurrent),
    diff: { ...diff, isCurrent: diff.isCurrent && verification.isCurrent && !isPaused },
    contract,
    isPaused,
    examples: isParsed ? verification.output?.examples : undefined,
  };
}
