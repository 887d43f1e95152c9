import { CHANGE_KINDS } from "../../lib/engine/diff/catalogue.ts";

export const file = "docs/reference/changes.md";

export function render(): string {
  const rows = Object.entries(CHANGE_KINDS).map(
    ([id, [meaning, severity]]) => `| \`${id}\` | ${meaning} | ${severity} |`,
  );
  return [
    "# Change ids",
    "",
    "Every change that a [diff](../diff.md) reports has one of these ids. A change that can be neither proved nor shown to break is `unknown`.",
    "",
    "| Id | Meaning | Severity |",
    "| --- | --- | --- |",
    ...rows,
    "",
  ].join("\n");
}
