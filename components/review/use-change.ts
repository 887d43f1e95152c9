import { keepPreviousData, type UseQueryResult } from "@tanstack/react-query";
import { useOperation } from "@/components/api/use-operation";
import type {
  ChangeDetail,
  ChangeItem,
  ChangeItemDetail,
  ChangeSummary,
} from "@/lib/api/operations/change-shapes";
import { getChange, getChangeItem, listChanges } from "@/lib/api/operations/changes";
import type { InputOf, OutputOf } from "@/lib/api/operations/define";
import { hasEnded } from "./looks";

export const POLL_MS = 10_000;
const POLL_WHILE_CHECKING_MS = 500;
const POLL_LIST_WHILE_CHECKING_MS = 2000;

/** How soon to read a list again. A draft is left out, since its author may be typing all the time. */
export function listPollInterval(changes: ChangeSummary[] = []): number {
  const isChecking = changes.some(
    (change) => change.checks === "running" && change.status !== "draft" && !hasEnded(change),
  );
  return isChecking ? POLL_LIST_WHILE_CHECKING_MS : POLL_MS;
}

export function useChangeList(
  input: InputOf<typeof listChanges>,
  pollMs?: number,
): UseQueryResult<OutputOf<typeof listChanges>> {
  return useOperation(listChanges, input, {
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => pollMs ?? listPollInterval(state.data?.changes),
  });
}

export function useChange(number: number): UseQueryResult<ChangeDetail> {
  return useOperation(
    getChange,
    { number },
    {
      refetchInterval({ state: { data } }) {
        if (!data || data.status === "published") return false;
        return data.checks === "running" && data.status !== "closed"
          ? POLL_WHILE_CHECKING_MS
          : POLL_MS;
      },
    },
  );
}

/** While an edit is being read, the diff before it stays, and so does a comment begun on it. */
export function useItemDetail(
  number: number,
  { key, fingerprint }: ChangeItem,
): UseQueryResult<ChangeItemDetail> {
  return useOperation(
    getChangeItem,
    { number, key },
    { asOf: fingerprint, staleTime: 60_000, placeholderData: keepPreviousData },
  );
}
