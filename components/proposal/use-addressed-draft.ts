import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import { useOperation } from "@/components/api/use-operation";
import { useUrlValue } from "@/components/shell/url-state";
import { getDraft } from "@/lib/api/operations/changes";
import { type Subject, subjectKey } from "@/lib/engine/contract/subject";
import { isUnderWay, type RemoteDraft } from "./remote-draft";

/** An edit starts from a fresh answer, and a later one would hide that someone else has saved. */
const READ_ONCE = { gcTime: 0, staleTime: "static" } as const;

interface AddressedDraft {
  query: UseQueryResult<RemoteDraft>;
  /** The change request that the address names. */
  change: number | undefined;
  /** An old link names one that has ended. It leaves the address, and editing starts afresh. */
  hasEnded: boolean;
}

/** What a page that edits a subject starts from. */
export function useAddressedDraft(subject: Subject): AddressedDraft {
  const [written, write] = useUrlValue("change");
  const change = Number(written) || undefined;
  const query = useOperation(getDraft, { key: subjectKey(subject), change }, READ_ONCE);
  const hasEnded = change !== undefined && query.data !== undefined && !isUnderWay(query.data);
  useEffect(() => {
    if (hasEnded) write(undefined);
  });
  return { query, change, hasEnded };
}
