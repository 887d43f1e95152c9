import { appendPointer, isWithinPointer } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { bundleWithNames } from "../shared/bundle.ts";
import { parseSharedReference, reachableTypes } from "../shared/references.ts";
import type { SchemaDocument } from "./places.ts";
import type { LintRule, LintScope, Report } from "./rule.ts";
import { LintedTool, whileLinted } from "./tool.ts";

/** Where a shared type stands in a bundled contract. */
interface Copy {
  type: string;
  pointer: string;
  document: SchemaDocument;
}

/** A tool as a model receives it, with the shared types that it uses copied into its schemas. */
export const bundledOf = whileLinted(
  (tool: LintedTool): { bundled: LintedTool; copies: Copy[] } => {
    const asWritten = { bundled: tool, copies: [] };
    if (Object.keys(tool.shared).length === 0) return asWritten;

    const contract = { ...tool.contract } as JsonObject;
    const copies: Copy[] = [];
    for (const document of tool.output ? [tool.input, tool.output] : [tool.input]) {
      const { schema, localNames } = bundleWithNames(document.root, {
        shared: { $defs: tool.shared },
      });
      contract[document.pointer.slice(1)] = schema;
      for (const [type, localName] of localNames) {
        copies.push({
          type,
          document,
          pointer: appendPointer(document.pointer, "$defs", localName),
        });
      }
    }
    if (copies.length === 0) return asWritten;
    const bundled = new LintedTool(contract, tool.shared);
    return bundled.sizeProblem ? asWritten : { bundled, copies };
  },
);

/**
 * Runs a rule on the bundled tool. What it finds inside a type is reported where the tool refers to
 * it, and has no fix: the type has other users, and changes through a review of its own.
 */
export function* checkThroughTypes(
  rule: LintRule,
  tool: LintedTool,
  scope: LintScope,
): Iterable<Report> {
  const { bundled, copies } = bundledOf(tool);
  let asWritten: Report[] | undefined;
  for (const { fix, ...report } of rule.check(bundled, scope)) {
    const { pointer, subject } = report;
    const copy = copies.find((candidate) => isWithinPointer(pointer, candidate.pointer));
    if (copy) {
      yield {
        ...report,
        pointer: referenceTo(copy, tool),
        subject: `${pointer} ${subject ?? ""}`,
        message: `${report.message} This is in the shared type ${copy.type}.`,
      };
    } else if (fix) {
      // This fix would edit the copies, so the one for the written contract is taken instead.
      asWritten ??= [...rule.check(tool, scope)];
      yield asWritten.find((same) => same.pointer === pointer && same.subject === subject) ??
        report;
    } else {
      yield report;
    }
  }
}

function referenceTo({ type, document }: Copy, tool: LintedTool): string {
  const use = tool.places.find((place) => {
    const name = parseSharedReference(place.schema.$ref)?.name;
    if (place.document !== document || name === undefined) return false;
    return reachableTypes([name], tool.shared).includes(type);
  });
  return use ? `${use.pointer}/$ref` : document.pointer;
}
