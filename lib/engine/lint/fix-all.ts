import type { Contract, SharedDefinitions } from "../contract/types.ts";
import { isWithinPointer } from "../json/pointer.ts";
import { jsonEqual } from "../json/value.ts";
import { sharedDefinitionsOf } from "../shared/references.ts";
import { LINT_RULES, onlyRules } from "./catalogue.ts";
import { applyFix } from "./fix.ts";
import { lintEach } from "./lint.ts";
import type { LintRule } from "./rule.ts";
import { copiedType } from "./rules/copied-type.ts";
import type { Finding, Fix, LintOptions } from "./types.ts";

export interface FixOutcome {
  /** The given contracts in their order, then those that splits made. */
  contracts: Contract[];
  /** For each contract, the index of the given one that it comes from. */
  origins: number[];
  /** The types that were extracted. */
  sharedTypes: SharedDefinitions;
  fixed: Finding[];
}

/** A pass makes each contract's fixes that do not touch one another. Real tools need a few. */
const MOST_PASSES = 200;

/** Copies are extracted last, once every other fix has been made in each of them alike. */
const STAGES = [LINT_RULES.filter((rule) => rule.fix && rule !== copiedType), [copiedType]];

/** Makes every offered fix, until none is left. Running it on its own result changes nothing. */
export function fixContracts(
  contracts: readonly Contract[],
  options: LintOptions = {},
): FixOutcome {
  const outcome: FixOutcome = {
    contracts: [...contracts],
    origins: [...contracts.keys()],
    sharedTypes: {},
    fixed: [],
  };
  for (const rules of STAGES) {
    let pending = [...outcome.contracts.keys()];
    for (let pass = 0; pass < MOST_PASSES && pending.length > 0; pass++) {
      const changed = runPass(outcome, pending, rules, options);
      // A new type may match a shape in any tool.
      pending =
        changed.length > 0 && rules.includes(copiedType) ? [...outcome.contracts.keys()] : changed;
    }
  }
  return outcome;
}

/** Returns the indexes of the contracts that it changed or added. */
function runPass(
  outcome: FixOutcome,
  pending: number[],
  rules: LintRule[],
  options: LintOptions,
): number[] {
  const { contracts, origins } = outcome;
  const findings = lintEach(
    pending.map((index) => contracts[index] as Contract),
    {
      ...options,
      shared: { $defs: { ...sharedDefinitionsOf(options), ...outcome.sharedTypes } },
      severities: {
        ...options.severities,
        ...onlyRules(rules.map(({ id }) => id)),
      },
      siblings: [...contracts, ...(options.siblings ?? [])],
    },
  );

  const changed = new Set<number>();
  let hasSplit = false;
  for (const [position, index] of pending.entries()) {
    const made: Fix[] = [];
    for (const finding of findings[position] ?? []) {
      const { fix } = finding;
      if (!fix || made.some((earlier) => touch(earlier, fix))) continue;
      // Two splits in one pass could choose the same name.
      if (fix.newContracts && hasSplit) {
        changed.add(index);
        break;
      }
      const edited = applyFix(contracts[index] as Contract, fix);
      if (jsonEqual(edited, contracts[index])) continue;
      contracts[index] = edited;
      changed.add(index);
      made.push(fix);
      outcome.fixed.push(finding);
      Object.assign(outcome.sharedTypes, fix.sharedTypes);
      for (const contract of fix.newContracts ?? []) {
        changed.add(contracts.push(contract) - 1);
        origins.push(origins[index] as number);
        hasSplit = true;
      }
    }
  }
  return [...changed];
}

/** A split rewrites the whole contract from what it was before any other fix. */
function touch(left: Fix, right: Fix): boolean {
  if (left.newContracts || right.newContracts) return true;
  return left.edits.some(({ pointer: ours }) =>
    right.edits.some(
      ({ pointer: theirs }) => isWithinPointer(ours, theirs) || isWithinPointer(theirs, ours),
    ),
  );
}
