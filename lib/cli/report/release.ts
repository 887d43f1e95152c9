import type { ReleaseOutcome, ReleasePreview } from "../../api/operations/releases.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { printJson, printLine, styled } from "../output.ts";
import { printSections } from "./diff-sections.ts";

function printPreview({ manifests, warnings }: ReleasePreview): void {
  printSections(
    manifests.flatMap(({ name, tools }) =>
      tools.map((tool) => ({ ...tool, title: `${name}: ${tool.name}` })),
    ),
  );
  for (const warning of warnings) printLine(styled("yellow", "warning "), warning);
}

/** Shows what a promotion or rollback changes and then, given its stamp, makes exactly that change. */
export async function previewThenRelease(
  preview: ReleasePreview,
  { json, dryRun }: { json?: boolean; dryRun?: boolean },
  release: (stamp: string) => Promise<ReleaseOutcome>,
): Promise<void> {
  if (!json) printPreview(preview);
  const outcome = dryRun ? undefined : await release(preview.stamp);
  if (json) return printJson({ ...outcome, preview });

  if (!outcome) printLine(`Nothing was changed in ${preview.environment}.`);
  else if (outcome.release === null) printLine(`${outcome.environment} already serves this.`);
  else
    printLine(
      `Release ${outcome.release} is in ${outcome.environment}: ${listOf(outcome.manifests) || "shared types"}.`,
    );
}
