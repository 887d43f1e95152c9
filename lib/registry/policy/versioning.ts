import { nextVersion } from "../../engine/diff/semver.ts";
import type { Verdict } from "../../engine/diff/types.ts";

/**
 * Versions only rise. After a rollback or a deletion the verdict says nothing about the highest
 * version, so the next one claims no compatibility with it.
 */
export function versionAfter(
  { current, highest }: { current: string | undefined; highest: string | undefined },
  verdict: Verdict,
): string {
  return nextVersion(highest, current === highest ? verdict : "unknown");
}
