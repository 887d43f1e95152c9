import { checkContract } from "@/lib/engine/contract/check";
import type { Contract, ContractContext } from "@/lib/engine/contract/types";
import type { JsonValue } from "@/lib/engine/json/value";
import { checkSchema } from "@/lib/engine/schema/check";
import type { Schema } from "@/lib/engine/schema/types";
import { compileContract } from "@/lib/engine/validate/contract";
import { runExamples } from "@/lib/engine/validate/examples";
import type { ValidationResult } from "@/lib/engine/validate/types";

interface InContext {
  context?: ContractContext;
}

interface ContractInput extends InContext {
  contract: Contract;
}

export type Fault = ReturnType<typeof checkContract>[number];
export type ExampleVerdict = ReturnType<typeof runExamples>[number];

export interface Verification {
  /** Why the document is not a contract. Examples run only when there is no such reason. */
  faults: Fault[];
  examples: ExampleVerdict[];
}

function verify({ document, context }: InContext & { document: JsonValue }): Verification {
  const faults = checkContract(document, context);
  return { faults, examples: faults.length > 0 ? [] : runExamples(document as Contract, context) };
}

function validate({
  contract,
  context,
  side,
  value,
}: ContractInput & { side: "arguments" | "result"; value: JsonValue }): ValidationResult {
  const { checkArguments, checkResult } = compileContract(contract, context);
  const check = side === "arguments" ? checkArguments : checkResult;
  return check?.(value) ?? { valid: true, violations: [] };
}

/**
 * What the worker can do. Each entry loads its code and returns the job, so that the keystroke path
 * carries nothing but the validator.
 */
export const JOBS = {
  verify: async () => verify,
  validate: async () => validate,
  checkSchema:
    async () =>
    ({ schema, context }: InContext & { schema: Schema }) =>
      checkSchema(schema, context),
};

export type JobName = keyof typeof JOBS;
type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobInput<Name extends JobName> = Parameters<Job<Name>>[0];
export type JobOutput<Name extends JobName> = ReturnType<Job<Name>>;
