import type { getDraft } from "@/lib/api/operations/changes";
import type { OutputOf } from "@/lib/api/operations/define";

/** What the registry holds of one subject: what is published, and any edit under way. */
export type RemoteDraft = OutputOf<typeof getDraft>;

export function isUnderWay({ change }: RemoteDraft): boolean {
  return change?.state === "draft" || change?.state === "open";
}
