import { useSession } from "@/components/shell/session";
import type { ChangeSummary } from "@/lib/api/operations/change-shapes";
import { useChangeList } from "./use-change";

export type InboxGroup = [heading: string, changes: ChangeSummary[]];

/** The registry's largest page. */
const ALL = 10_000;

/** What waits for the member. The sidebar's count and the inbox both read this, so they agree. */
export function useInbox(pollMs?: number): {
  /** To show while the groups are not known. */
  unanswered?: ReturnType<typeof useChangeList>;
  groups: InboxGroup[];
} {
  const waiting = useChangeList({ view: "inbox", limit: ALL }, pollMs);
  const mine = useChangeList({ view: "mine", status: "active", limit: ALL }, pollMs);
  const { mayPublishAlone } = useSession().me;
  const isMineToPublish = ({ status }: ChangeSummary): boolean =>
    status === "approved" || (status === "open" && mayPublishAlone);
  const own = mine.data?.changes ?? [];
  return {
    unanswered: [waiting, mine].find(({ data }) => data === undefined),
    groups: [
      ["Waiting for your review", waiting.data?.changes ?? []],
      ["Yours to publish", own.filter(isMineToPublish)],
      ["Sent back to you", own.filter(({ status }) => status === "changes-requested")],
    ],
  };
}
