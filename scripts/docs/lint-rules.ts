import { LINT_TOPICS } from "../../lib/engine/lint/catalogue.ts";
import { lintContracts } from "../../lib/engine/lint/lint.ts";
import type { LintRule, RuleExample } from "../../lib/engine/lint/rule.ts";
import { escapeInvisibleInJson } from "../../lib/engine/text/invisible.ts";

export const file = "docs/reference/lint-rules.md";

const LINE_WIDTH = 100;
const LONGEST_LIST = 8;

export function render(): string {
  const topics = Object.entries(LINT_TOPICS);
  const rows = topics
    .flatMap(([, rules]) => rules)
    .map(
      ({ id, severity, summary, fix }) =>
        `| [\`${id}\`](#${id}) | ${severity} | ${summary} | ${fix ? "Yes" : ""} |`,
    );
  const blocks = [
    "# Lint rules",
    "[Lint](../lint.md) says how to run these, set their severities and suppress a finding. Every example here runs as a test.",
    ["| Rule | Severity | Finds | Fix |", "| --- | --- | --- | --- |", ...rows].join("\n"),
    ...topics.flatMap(([topic, rules]) => [`## ${topic}`, ...rules.flatMap(sectionFor)]),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function sectionFor({ id, summary, reason, fix, bad, good }: LintRule): string[] {
  const { contracts, ...context } = bad;
  const finding = lintContracts(contracts, context).find(({ rule }) => rule === id);
  return [
    `### ${id}`,
    `${summary} ${reason}`,
    ...(fix ? [`**Fix.** ${fix}`] : []),
    "Reported:",
    blockFor(bad),
    `\`\`\`text\n${finding?.message}\n\`\`\``,
    "Accepted:",
    blockFor(good),
  ];
}

function blockFor(example: RuleExample): string {
  const isOneTool = Object.keys(example).length === 1 && example.contracts.length === 1;
  const text = format(isOneTool ? example.contracts[0] : example, "");
  return `\`\`\`jsonc\n${escapeInvisibleInJson(text)}\n\`\`\``;
}

/** JSON with short values on one line, and long lists cut. */
function format(value: unknown, indent: string): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const [open, close] = Array.isArray(value) ? ["[", "]"] : ["{", "}"];
  let members = Object.entries(value).map(
    ([key, member]) => (open === "[" ? "" : `${JSON.stringify(key)}: `) + format(member, inner),
  );
  if (members.length > LONGEST_LIST)
    members = [...members.slice(0, 2), `/* ${members.length - 2} more */`];
  const line = open + members.join(", ") + close;
  if (!line.includes("\n") && inner.length + line.length < LINE_WIDTH - 20) return line;
  return `${open}\n${members.map((member) => inner + member).join(",\n")}\n${indent}${close}`;
}
