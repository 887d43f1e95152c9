import type { Contract, ContractContext } from "../contract/types.ts";
import { interpretContract } from "../validate/checks.ts";
import { casesOf } from "./cases.ts";
import { judgePick, reportOn } from "./report.ts";
import type { Choice, Chooser, SelectionCase, SelectionReport, SelectionResult } from "./types.ts";

const NOTE = "A model was asked once for each prompt, and its arguments were validated.";
const REQUESTS_AT_ONCE = 4;
/** An endpoint that fails this often in a row is down, and the remaining prompts are not sent. */
const FAILURES_BEFORE_STOPPING = 4;

/** Asks a model to pick a tool for each prompt, and validates the arguments that it proposes. */
export async function testSelectionWithModel(
  contracts: readonly Contract[],
  chooser: Chooser,
  context?: ContractContext,
): Promise<SelectionReport> {
  const cases = contracts.flatMap((contract) =>
    casesOf(contract).map((testCase) => ({ contract, testCase })),
  );
  if (cases.length === 0) return reportOn(contracts, [], { method: "model", note: NOTE });
  const choose = chooser(contracts);
  let failures: string[] = [];

  const run = async (contract: Contract, testCase: SelectionCase): Promise<SelectionResult> => {
    if (failures.length >= FAILURES_BEFORE_STOPPING) {
      const message = `Not asked, after repeated failures. ${failures.at(-1)}`;
      return { ...testCase, outcome: "error", message };
    }
    try {
      const choice = await choose(testCase.text);
      failures = [];
      return judgeChoice(testCase, choice, contract, context);
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      failures.push(message);
      return { ...testCase, outcome: "error", message };
    }
  };

  const results: SelectionResult[] = [];
  const queue = cases.entries();
  const work = async (): Promise<void> => {
    for (const [index, { contract, testCase }] of queue) {
      results[index] = await run(contract, testCase);
    }
  };
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
  return reportOn(contracts, results, { method: "model", note: NOTE });
}

function judgeChoice(
  testCase: SelectionCase,
  choice: Choice,
  contract: Contract,
  context?: ContractContext,
): SelectionResult {
  const result = judgePick(testCase, choice.tool);
  if (result.outcome !== "passed" || !testCase.selects) return result;
  if (choice.unreadableArguments !== undefined) {
    const message = `The arguments cannot be read. ${choice.unreadableArguments}`;
    return { ...result, outcome: "invalid-arguments", message };
  }
  const proposed = choice.arguments === undefined ? {} : choice.arguments;
  const { valid, violations } = interpretContract(contract, context).checkArguments(proposed);
  if (valid) return { ...result, arguments: proposed };
  const message = violations.map((violation) => violation.message).join(" ");
  return { ...result, outcome: "invalid-arguments", arguments: proposed, violations, message };
}
