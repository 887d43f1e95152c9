import type { Contract, ContractContext, Example } from "../contract/types.ts";
import type { JsonFault } from "../json/faults.ts";
import { listOf } from "../text/phrases.ts";
import { type ContractChecks, interpretContract } from "./checks.ts";
import type { Violation } from "./types.ts";

export type ExampleOutcome = {
  index: number;
  name: string;
  passed: boolean;
  /** Why it did not pass. */
  message?: string;
  /** What validation found, expected or not. */
  violations: Violation[];
};

/** Runs a contract's examples as its tests. */
export function runExamples(contract: Contract, context?: ContractContext): ExampleOutcome[] {
  const checks = interpretContract(contract, context);
  return (contract.examples ?? []).map((example, index) => {
    const { message, violations } = judge(example, checks);
    const outcome = { index, name: example.name, passed: message === undefined, violations };
    return message === undefined ? outcome : { ...outcome, message };
  });
}

/** Whether a call, a result or both did as expected. `faults` are what reading them from text lost. */
export function judge(
  example: Omit<Example, "name">,
  { checkArguments, checkResult }: ContractChecks,
  faults: { arguments?: JsonFault[]; result?: JsonFault[] } = {},
): Pick<ExampleOutcome, "message" | "violations"> {
  const ofCall =
    example.arguments === undefined
      ? []
      : checkArguments(example.arguments, faults.arguments).violations;
  if (example.result === undefined) return against(example.failsAt, ofCall, "call");
  if (ofCall.length > 0) return against(undefined, ofCall, "call");
  return against(
    example.failsAt,
    checkResult?.(example.result, faults.result).violations ?? [],
    "result",
  );
}

function against(
  failsAt: string | undefined,
  violations: Violation[],
  noun: "call" | "result",
): Pick<ExampleOutcome, "message" | "violations"> {
  const found = violations.map(({ message }) => message).join(" ");
  const isUnchecked = violations.some(({ code }) => code === "cannot-validate");
  if (failsAt === undefined || isUnchecked) return { violations, message: found || undefined };
  if (violations.some(({ pointer }) => pointer === failsAt)) return { violations };

  const expected = `The ${noun} should fail at ${placeName(failsAt)}`;
  if (violations.length === 0) return { violations, message: `${expected}, but it is valid.` };
  const places = listOf(violations.map(({ pointer }) => placeName(pointer)));
  return { violations, message: `${expected}, but it fails at ${places}. ${found}` };
}

function placeName(pointer: string): string {
  return pointer === "" ? "the root" : pointer;
}
