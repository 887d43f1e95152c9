import type { Contract } from "../contract/types.ts";
import { isJsonObject } from "../json/value.ts";
import { similarityOf, termsOf } from "../text/words.ts";
import { code } from "./change.ts";
import { type DiffOptions, diffContracts } from "./contracts.ts";
import { matchByScore } from "./matching.ts";
import { type Change, type ContractDiff, rankOf, type Verdict, worstVerdict } from "./types.ts";

export interface ToolDiff extends ContractDiff {
  name: string;
  status: "added" | "removed" | "renamed" | "changed";
  previousName?: string;
}

export interface ToolListDiff {
  verdict: Verdict;
  /** The tools that differ, worst first. */
  tools: ToolDiff[];
}

/** Compares two versions of one server. Tools are paired by name, and then by resemblance. */
export function diffToolLists(
  before: readonly Contract[],
  after: readonly Contract[],
  options: DiffOptions = {},
): ToolListDiff {
  const previous = new Map(before.map((contract) => [contract.name, contract]));
  const current = new Set(after.map(({ name }) => name));
  const tools: ToolDiff[] = [];
  for (const contract of after) {
    const was = previous.get(contract.name);
    const diff = was && diffContracts(was, contract, options);
    if (diff && diff.verdict !== "same") {
      tools.push({ name: contract.name, status: "changed", ...diff });
    }
  }

  const strangers = {
    before: before.filter(({ name }) => !current.has(name)).map(profileOf),
    after: after.filter(({ name }) => !previous.has(name)).map(profileOf),
  };
  const { pairs, unmatched } = matchByScore(strangers, resemblance);
  for (const { before: was, after: is } of pairs) {
    const diff = diffContracts(was.contract, is.contract, options);
    const names = { name: is.contract.name, previousName: was.contract.name };
    tools.push({ ...names, status: "renamed", ...diff });
  }
  tools.push(...unmatched.before.map(({ contract }) => removed(contract)));
  tools.push(...unmatched.after.map(({ contract }) => added(contract)));

  tools.sort((left, right) => rankOf(right.verdict) - rankOf(left.verdict));
  return { verdict: worstVerdict(tools.map(({ verdict }) => verdict)), tools };
}

function added({ name }: Contract): ToolDiff {
  const message = `The tool ${code(name)} is new.`;
  const change: Change = { id: "tool-added", severity: "safe", message, pointer: "" };
  return { name, status: "added", verdict: "safe", changes: [change] };
}

function removed({ name }: Contract): ToolDiff {
  const message = `The tool ${code(name)} was removed, so every call to it fails.`;
  const change: Change = { id: "tool-removed", severity: "breaking", message, pointer: "" };
  return { name, status: "removed", verdict: "breaking", changes: [change] };
}

interface Profile {
  contract: Contract;
  name: Set<string>;
  description: Set<string>;
  parameters: Set<string>;
}

function profileOf(contract: Contract): Profile {
  const properties = contract.inputSchema?.properties;
  return {
    contract,
    name: new Set(termsOf(contract.name)),
    description: new Set(termsOf(String(contract.description ?? ""))),
    parameters: new Set(isJsonObject(properties) ? Object.keys(properties) : []),
  };
}

/** Of a possible 4. Equal parameters alone are common between a server's tools, and fall short. */
const LEAST_RESEMBLANCE = 2;

function resemblance(before: Profile, after: Profile): number {
  const score =
    similarityOf(before.name, after.name) +
    1.5 * similarityOf(before.description, after.description) +
    1.5 * similarityOf(before.parameters, after.parameters);
  const hasNoParameters = before.parameters.size + after.parameters.size === 0;
  return score + (hasNoParameters ? 0.5 : 0) >= LEAST_RESEMBLANCE ? score : 0;
}
