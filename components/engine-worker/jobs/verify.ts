import { checkContract } from "@/lib/engine/contract/check";
import type { Contract, ContractContext, SharedDefinitions } from "@/lib/engine/contract/types";
import type { PayloadSide } from "@/lib/engine/design/examples";
import { parsePointer } from "@/lib/engine/json/pointer";
import type { JsonValue } from "@/lib/engine/json/value";
import type { SchemaProblem } from "@/lib/engine/schema/error";
import { checkSharedType } from "@/lib/engine/shared/check-type";
import { sharedReferenceTo } from "@/lib/engine/shared/references";
import { interpretContract } from "@/lib/engine/validate/checks";
import { type ExampleOutcome, runExamples } from "@/lib/engine/validate/examples";
import { interpretSchema } from "@/lib/engine/validate/interpret";
import type { Violation } from "@/lib/engine/validate/types";

export interface ContractInput {
  contract: Contract;
  context: ContractContext;
}

export interface TypeInput {
  name: string;
  shared: SharedDefinitions;
}

/** `side` is the payload that the violations are in. */
export type ExampleVerdict = ExampleOutcome & { side: PayloadSide };

export interface Verification {
  /** Why the document is not a contract. */
  faults: SchemaProblem[];
  /** Absent when a fault keeps them from running. */
  examples?: ExampleVerdict[];
}

const NEEDED_BY_EXAMPLES = [undefined, "inputSchema", "outputSchema", "examples"];

export function verify({
  document,
  context,
}: {
  document: JsonValue;
  context: ContractContext;
}): Verification {
  const faults = checkContract(document, context);
  if (faults.some(({ pointer }) => NEEDED_BY_EXAMPLES.includes(parsePointer(pointer)[0])))
    return { faults };

  const contract = document as Contract;
  const { checkArguments } = interpretContract(contract, context);
  const sideOf = ({ index, violations }: ExampleOutcome): PayloadSide => {
    const { arguments: call, result } = contract.examples?.[index] ?? {};
    if (result === undefined) return "arguments";
    const isCallWrong = call !== undefined && violations.length > 0 && !checkArguments(call).valid;
    return isCallWrong ? "arguments" : "result";
  };
  const examples = runExamples(contract, context).map((outcome) => ({
    ...outcome,
    side: sideOf(outcome),
  }));
  return { faults, examples };
}

export function verifyType({ name, shared }: TypeInput): Verification {
  return { faults: checkSharedType(name, shared) };
}

/** A schema that is being typed is used once or twice, so it is interpreted and not compiled. */
export function validate({
  contract,
  context,
  side,
  value,
}: ContractInput & { side: PayloadSide; value: JsonValue }): Violation[] {
  const { checkArguments, checkResult } = interpretContract(contract, context);
  const check = side === "arguments" ? checkArguments : checkResult;
  return check?.(value).violations ?? [];
}

export function validateValue({
  name,
  shared,
  value,
}: TypeInput & { value: JsonValue }): Violation[] {
  return interpretSchema({ $ref: sharedReferenceTo(name) }, { shared: { $defs: shared } })(value)
    .violations;
}
