import type { ChangeItemDetail } from "../../api/operations/change-shapes.ts";
import type { Contract, ContractContext } from "../../engine/contract/types.ts";
import { createExporter } from "../../engine/export/export.ts";
import { EXPORT_TARGETS } from "../../engine/export/types.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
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
    const neighbours = candidate.input.neighbours.get(server) ?? [];
    const findings = lintContracts(entries.map(contractOf), {
      ...context,
      severities: candidate.input.lintSeverities,
      siblings: neighbours
        .filter(({ key }) => !candidate.entries.has(key))
        .map(({ document }) => JSON.parse(document)),
    });
    const findingsByTool = bucketsOf(findings, (finding) => finding.tool);
    const isFirstImport = neighbours.length === 0;

    for (const entry of entries) {
      const own = findingsByTool.get(entry.name) ?? [];
      inspections.set(entry.key, {
        findings: isFirstImport
          ? own.map((finding) => ({ ...finding, isNew: false }))
          : separateNewFindings(candidate, entry, own),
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
): Inspection["findings"] {
  const recorded: Finding[] = JSON.parse(entry.published?.findings ?? "[]");
  const debt = new Set(recorded.map(fingerprintOf));
  const isNew = (finding: Finding): boolean =>
    !finding.aboutServer && !debt.has(fingerprintOf(finding));
  const blocks = (finding: Finding): boolean => finding.severity === "error" && isNew(finding);

  // A rule may have been added or switched on since this tool was published.
  if (entry.before !== undefined && findings.some(blocks)) {
    const earlier = lintContracts([entry.before as Contract], {
      ...candidate.contextOf(entry.server),
      shared: sharedBefore(candidate, entry),
      severities: candidate.input.lintSeverities,
      siblings: candidate.input.neighbours
        .get(entry.server ?? "")
        ?.filter(({ key }) => key !== entry.key)
        .map(({ document }) => JSON.parse(document)),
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
