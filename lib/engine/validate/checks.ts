import { argumentPointer } from "../contract/arguments.ts";
import type { Contract, ContractContext } from "../contract/types.ts";
import type { JsonFault } from "../json/faults.ts";
import { SchemaError } from "../schema/error.ts";
import { LIMITS } from "../schema/limits.ts";
import type { Schema } from "../schema/types.ts";
import { cannotValidate, interpretSchema } from "./interpret.ts";
import type { PayloadCheck, ValidationResult, Validator, ValidatorOptions } from "./types.ts";

export interface ContractChecks {
  checkArguments: PayloadCheck;
  /** Absent when the contract has no output schema. */
  checkResult?: PayloadCheck;
}

type Build = (schema: Schema, options: ContractContext & ValidatorOptions) => Validator;

/** Each side is built on first use. One whose schema is unusable refuses every payload. */
export function checksOf(
  { inputSchema, outputSchema, policy }: Contract,
  context: ContractContext | undefined,
  build: Build,
): ContractChecks {
  const shared = context?.shared;
  const names = Array.isArray(policy?.neverInvent) ? policy.neverInvent : [];
  const neverInvent = names.map((name) => argumentPointer(String(name)));
  const checkArguments = lazyCheck("input", () =>
    build(inputSchema, { shared, subject: "The arguments", neverInvent }),
  );
  if (outputSchema == null) return { checkArguments };
  // No agent can repair a result, so it gets no advice, and only digits that were really lost refuse one.
  const checkResult = lazyCheck("output", () =>
    build(outputSchema, {
      shared,
      subject: "The result",
      isTerse: true,
      allowsUnsafeIntegers: true,
    }),
  );
  return { checkArguments, checkResult };
}

/** What `compileContract` answers, without loading Ajv: for a contract that checks only a few payloads. */
export function interpretContract(contract: Contract, context?: ContractContext): ContractChecks {
  return checksOf(contract, context, interpretSchema);
}

function lazyCheck(side: "input" | "output", build: () => Validator): PayloadCheck {
  let validate: Validator | undefined;
  return (value, faults) => {
    validate ??= buildOrRefuse(side, build);
    return faults?.length ? withFaults(validate(value), faults) : validate(value);
  };
}

function buildOrRefuse(side: "input" | "output", build: () => Validator): Validator {
  try {
    return build();
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    return () => cannotValidate(`The tool's ${side} schema cannot be used: ${error.message}`);
  }
}

/** A fault replaces any violation at its place, which would quote a value that was never sent. */
function withFaults(result: ValidationResult, faults: readonly JsonFault[]): ValidationResult {
  const places = new Set(faults.map(({ pointer }) => pointer));
  const violations = [
    ...faults.map(({ pointer, code, message }) => ({ pointer, code, message })),
    ...result.violations.filter(({ pointer }) => !places.has(pointer)),
  ];
  return { valid: false, violations: violations.slice(0, LIMITS.violations) };
}
