import type { Finding } from "./types.ts";

/**
 * Identifies a finding across edits, to tell new findings from old debt. It leaves out wording
 * and severity, and does not name the server.
 */
export function fingerprintOf(finding: Finding): string {
  const tool = finding.aboutServer ? "" : finding.tool;
  return JSON.stringify([finding.rule, tool, finding.pointer, finding.subject ?? ""]);
}
