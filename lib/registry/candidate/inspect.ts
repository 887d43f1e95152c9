import type { ChangeItemDetail } from "../../api/operations/change-shapes.ts";
import type { Contract, ContractContext } from "../../engine/contract/types.ts";
import { createExporter } from "../../engine/export/export.ts";
import { EXPORT_TARGETS } from "../../engine/export/types.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { LINT_RULES } from "../../engine/lint/catalogue.ts";
import { fingerprintOf } from "../../engine/lint/fingerprint.ts";
import { lintContracts } from "../../engine/lint/lint.ts";
import type { Finding } from "../../engine/lint/types.ts";
import { runExamples } from "../../engine/validate/examples.ts";
import { type Candidate, type Entry, isValid } from "./candidate.ts";
import { sharedBefore } from "./judge.ts";

export type Inspection = Pick<ChangeItemDetail, "findings" | "examples" | "exportLosses">;

/** Runs each valid tool's examples, lint and exports. What blocks publishing joins its problems. */
export function inspectTools(candidate: Candidate): Map<string, Inspection> {
  const inspections = new Map<string, Inspection>();
  const tools = candidate
    .ofKind("tool")
    .filter((entry) => entry.after !== undefined && isValid(entry));

  for (const [server = "", entries] of bucketsOf(tools, (entry) => entry.server)) {
    const context = candidate.contextOf(server);
    const neighbours = (candidate.input.neighbours.get(server) ?? []).map(({ key, document }) => ({
      key,
      contract: JSON.parse(document) as Contract,
    }));
    const published = neighbours.map(({ contract }) => contract);
    const findings = lintContracts(entries.map(contractOf), {
      ...context,
      severities: candidate.input.lintSeverities,
      siblings: neighbours
        .filter(({ key }) => !candidate.entries.has(key))
        .map(({ contract }) => contract),
    });
    const findingsByTool = bucketsOf(findings, (finding) => finding.tool);
    const isFirstImport = neighbours.length === 0;

    // Lint remembers its reading of the siblings for as long as the pinned types stay the same.
    const byPins = bucketsOf(entries, (entry) => entry.published?.pins);
    for (const entry of [...byPins.values()].flat()) {
      const own = findingsByTool.get(entry.name) ?? [];
      inspections.set(entry.key, {
        findings: isFirstImport
          ? own.map((finding) => ({ ...finding, isNew: false }))
          : separateNewFindings(candidate, entry, own, published),
        examples: testExamples(entry, context),
        exportLosses: tryExports(entry, context),
      });
    }
  }
  return inspections;
}

function contractOf(entry: Entry): Contract {
  return entry.after as Contract;
}

function separateNewFindings(
  candidate: Candidate,
  entry: Entry,
  findings: Finding[],
  siblings: Contract[],
): Inspection["findings"] {
  const recorded: Finding[] = JSON.parse(entry.published?.findings ?? "[]");
  const debt = new Set(recorded.map(fingerprintOf));
  const isNew = (finding: Finding): boolean =>
    !finding.aboutServer && !debt.has(fingerprintOf(finding));
  const blocks = (finding: Finding): boolean => finding.severity === "error" && isNew(finding);

  // A rule may have been added or switched on since this tool was published.
  const blocking = new Set(findings.filter(blocks).map(({ rule }) => rule));
  if (entry.before !== undefined && blocking.size > 0) {
    // The others stay off, since some compare every sibling and this may run for every tool.
    const others = LINT_RULES.filter(({ id }) => !blocking.has(id));
    const earlier = lintContracts([entry.before as Contract], {
      ...candidate.contextOf(entry.server),
      shared: sharedBefore(candidate, entry),
      severities: Object.fromEntries(others.map(({ id }) => [id, "off"])),
      siblings,
    });
    for (const finding of earlier) debt.add(fingerprintOf(finding));
  }

  for (const { rule, pointer, message } of findings.filter(blocks)) {
    entry.problems.push({ check: "lint", pointer, message: `${message} (${rule})` });
  }
  return findings.map((finding) => ({ ...finding, isNew: isNew(finding) }));
}

function testExamples(entry: Entry, context: ContractContext): Inspection["examples"] {
  return runExamples(contractOf(entry), context).map(({ index, name, passed, message }) => {
    if (!passed) {
      entry.problems.push({
        check: "examples",
        pointer: `/examples/${index}`,
        message: `The example "${name}" fails. ${message ?? ""}`.trimEnd(),
      });
    }
    return { name, passed, message };
  });
}

function tryExports(entry: Entry, context: ContractContext): Inspection["exportLosses"] {
  const exportFor = createExporter(contractOf(entry), context);
  return EXPORT_TARGETS.filter((target) => target !== "mcp").flatMap((target) => {
    try {
      const count = exportFor(target).losses.length;
      return count === 0 ? [] : [{ target, count }];
    } catch (error) {
      const message = `It cannot be exported for ${target}: ${(error as Error).message}`;
      entry.problems.push({ check: "export", pointer: "", message });
      return [];
    }
  });
}
