import type { Contract, ContractContext } from "../contract/types.ts";
import { type ContractChecks, checksOf } from "./checks.ts";
import { compileSchema } from "./compile.ts";

/** The checks for a tool's calls and results. It never throws. */
export function compileContract(contract: Contract, context?: ContractContext): ContractChecks {
  return checksOf(contract, context, compileSchema);
}
