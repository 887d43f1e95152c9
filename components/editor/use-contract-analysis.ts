import { useMemo, useState } from "react";
import type { ExampleVerdict } from "@/components/engine-worker/jobs/verify";
import { PAUSE_IN_TYPING, useEngineJob } from "@/components/engine-worker/use-engine-job";
import type { Contract } from "@/lib/engine/contract/types";
import type { Fix } from "@/lib/engine/lint/types";
import type { Analysis } from "./designer-context";
import type { Draft } from "./draft/use-draft";
import { type Problem, styleProblems, validityProblems } from "./problems";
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
  applyFix: (fix: Fix) => void,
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

  const problems = useMemo((): Problem[] => {
    const validity = validityProblems(syntaxError, verification);
    if (syntaxError) return validity;
    // Lint reports a malformed schema too, and once is enough.
    const style = styleProblems(lint, lint.isCurrent ? applyFix : undefined).filter(
      ({ at, severity }) => severity !== "error" || !validity.some((known) => known.at === at),
    );
    return [...validity, ...style];
  }, [syntaxError, verification, lint, applyFix]);

  return {
    problems,
    isChecking: isParsed && !(verification.isCurrent && lint.isCurrent),
    diff: { ...diff, isCurrent: diff.isCurrent && verification.isCurrent && !isPaused },
    contract,
    isPaused,
    examples: isParsed ? verification.output?.examples : undefined,
  };
}
