import { mayBreak, type Verdict } from "./types.ts";

/** The version that follows `current`, or the first one. */
export function nextVersion(current: string | undefined, verdict: Verdict): string {
  if (current === undefined) return "1.0.0";
  const [major = 0, minor = 0, patch = 0] = current.split(".").map(Number);
  if (mayBreak(verdict)) return `${major + 1}.0.0`;
  if (verdict === "same") return `${major}.${minor}.${patch + 1}`;
  return `${major}.${minor + 1}.0`;
}
