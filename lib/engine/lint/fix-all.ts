import type { Contract, SharedDefinitions } from "../contract/types.ts";
import { isWithinPointer } from "../json/pointer.ts";
import { jsonEqual } from "../json/value.ts";
import { sharedDefinitionsOf } from "../shared/references.ts";
import { BLOCKING_RULES, LINT_RULES, onlyRules } from "./catalogue.ts";
import { applyFix } from "./fix.ts";
import { lintContracts, lintEach } from "./lint.ts";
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

const IN_PLACE = LINT_RULES.filter((rule) => rule.fix && rule !== copiedType);
const ONLY_FAULTS = onlyRules(BLOCKING_RULES.map(({ id }) => id));

export interface FixOptions extends LintOptions {
  /** Lets the caller decline a fix, for what it knows beyond these contracts. */
  accepts?: (finding: Fixable) => boolean;
}

export type Fixable = Finding & { fix: Fix };

/** Makes every offered fix, until none is left. Running it on its own result changes nothing. */
export function fixContracts(contracts: readonly Contract[], options: FixOptions = {}): FixOutcome {
  const outcome: FixOutcome = {
    contracts: [...contracts],
    origins: [...contracts.keys()],
    sharedTypes: {},
    fixed: [],
  };
  let pending = [...contracts.keys()];
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    if (pending.length > 0) {
      pending = runPass(outcome, pending, IN_PLACE, options);
      continue;
    }
    // Copies are extracted once every other fix has been made in each of them alike.
    pending = runPass(outcome, [...outcome.contracts.keys()], [copiedType], options);
    if (pending.length === 0) break;
  }
  return outcome;
}

/** Returns the indexes of the contracts that it changed or added. */
function runPass(
  outcome: FixOutcome,
  pending: number[],
  rules: LintRule[],
  { accepts = () => true, ...options }: FixOptions,
): number[] {
  const { contracts, origins } = outcome;
  const shared = { $defs: { ...sharedDefinitionsOf(options), ...outcome.sharedTypes } };
  const findings = lintEach(
    pending.map((index) => contracts[index] as Contract),
    {
      ...options,
      shared,
      severities: { ...options.severities, ...onlyRules(rules.map(({ id }) => id)) },
      siblings: [...contracts, ...(options.siblings ?? [])],
    },
  );

  const changed: number[] = [];
  const newNames = new Set<string>();
  for (const [position, index] of pending.entries()) {
    const contract = contracts[index] as Contract;
    const offered = (findings[position] ?? []).filter(isFixable).filter(accepts);
    const batch = batchOf(offered, contract, shared);
    if (batch.length === 0) continue;
    changed.push(index);
    const edited = withFixes(contract, batch);
    const added = batch.flatMap(({ fix }) => fix.newContracts ?? []);
    // Two splits may choose the same name. The next pass sees that it is taken.
    const names = added.length > 0 ? [edited, ...added].map(({ name }) => name) : [];
    if (names.some((name) => newNames.has(name))) continue;
    for (const name of names) newNames.add(name);

    contracts[index] = edited;
    for (const finding of batch) {
      outcome.fixed.push(finding);
      Object.assign(outcome.sharedTypes, finding.fix.sharedTypes);
    }
    for (const part of added) {
      changed.push(contracts.push(part) - 1);
      origins.push(origins[index] as number);
    }
  }
  return changed;
}

/** The findings of one contract whose fixes can be made together. */
function batchOf(
  findings: Fixable[],
  contract: Contract,
  shared: LintOptions["shared"],
): Fixable[] {
  const batch: Fixable[] = [];
  for (const finding of findings) {
    const { fix } = finding;
    if (batch.some((earlier) => touch(earlier.fix, fix))) continue;
    if (!jsonEqual(applyFix(contract, fix), contract)) batch.push(finding);
  }
  if (batch.length < 2 || batch[0]?.rule === copiedType.id) return batch;

  // Two fixes that are each safe may contradict one another.
  const faultsIn = (candidate: Contract): number =>
    lintContracts([candidate], { shared, severities: ONLY_FAULTS }).length;
  const faults = faultsIn(withFixes(contract, batch));
  return faults > 0 && faults > faultsIn(contract) ? batch.slice(0, 1) : batch;
}

function isFixable(finding: Finding): finding is Fixable {
  return finding.fix !== undefined;
}

function withFixes(contract: Contract, batch: Fixable[]): Contract {
  return applyFix(contract, { edits: batch.flatMap(({ fix }) => fix.edits) });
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
