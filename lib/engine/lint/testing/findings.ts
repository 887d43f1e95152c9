import { expect } from "vitest";
import type { Contract } from "../../contract/types.ts";
import type { JsonObject } from "../../json/value.ts";
import { sharedDefinitionsOf } from "../../shared/references.ts";
import { BLOCKING_RULES, onlyRules } from "../catalogue.ts";
import { fingerprintOf } from "../fingerprint.ts";
import { applyFix } from "../fix.ts";
import { lintContracts, lintEach } from "../lint.ts";
import type { Finding, LintOptions } from "../types.ts";

export function toolWith(inputSchema: JsonObject, fields: Partial<Contract> = {}): Contract {
  return { name: "send_parcel", inputSchema: { type: "object", ...inputSchema }, ...fields };
}

export function findingsOf(
  rule: string,
  contracts: Contract | Contract[],
  options?: LintOptions,
): Finding[] {
  const findings = lintContracts([contracts].flat(), { ...options, severities: onlyRules([rule]) });
  expect(findings.filter(({ subject }) => subject === "unchecked")).toEqual([]);
  return findings;
}

const isError = ({ severity }: Finding): boolean => severity === "error";

/** Applies each of a rule's fixes on its own, and returns how many there were. */
export function expectFixesToClear(
  contracts: Contract[],
  options: LintOptions,
  rule: string,
): number {
  const severities = onlyRules([rule, ...BLOCKING_RULES.map(({ id }) => id)]);
  let count = 0;
  for (const [index, findings] of lintEach(contracts, { ...options, severities }).entries()) {
    const contract = contracts[index] as Contract;
    const isBroken = findings.some(isError);
    for (const finding of findings) {
      const { fix } = finding;
      if (finding.rule !== rule || !fix) continue;
      count++;
      const fixed = applyFix(contract, fix);
      expect(applyFix(fixed, fix)).toEqual(fixed);
      const after = lintContracts([fixed, ...(fix.newContracts ?? [])], {
        ...options,
        severities,
        shared: { $defs: { ...sharedDefinitionsOf(options), ...fix.sharedTypes } },
        siblings: rule === "copied-type" ? contracts : [],
      });
      expect(after.map(fingerprintOf), finding.message).not.toContain(fingerprintOf(finding));
      if (!isBroken) expect(after.filter(isError), finding.message).toEqual([]);
    }
  }
  return count;
}
