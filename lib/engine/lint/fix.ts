import type { Contract } from "../contract/types.ts";
import { withValueAt } from "../json/pointer.ts";
import type { Report } from "./rule.ts";
import type { Edit } from "./types.ts";

/** The contract with a fix's edits made. The caller adds its `sharedTypes` and `newContracts`. */
export function applyFix(contract: Contract, fix: { edits: readonly Edit[] }): Contract {
  return fix.edits.reduce(
    (edited, { pointer, value }) => withValueAt(edited, pointer, value),
    contract,
  );
}

export function withoutFix({ fix: _, ...report }: Report, reason: string): Report {
  return { ...report, message: `${report.message} No fix is offered, since ${reason}.` };
}
