import type { Contract } from "@/lib/engine/contract/types";
import type { JsonValue } from "@/lib/engine/json/value";
import { lintContracts } from "@/lib/engine/lint/lint";
import type { Finding, LintOptions } from "@/lib/engine/lint/types";

/** The linter remembers sibling tools by identity, so the same options are parsed only once. */
let known: { text: string; options: LintOptions } | undefined;

/** `options` is `LintOptions` as JSON. */
export function lint({ document, options }: { document: JsonValue; options: string }): Finding[] {
  if (known?.text !== options) known = { text: options, options: JSON.parse(options) };
  return lintContracts([document as Contract], known.options);
}
