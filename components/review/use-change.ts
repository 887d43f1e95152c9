import type { UseQueryResult } from "@tanstack/react-query";
import { useOperation } from "@/components/api/use-operation";
import type {
  ChangeDetail,
  ChangeItem,
  ChangeItemDetail,
} from "@/lib/api/operations/change-shapes";
import { getChange, getChangeItem } from "@/lib/api/operations/changes";

export const POLL_MS = 10_000;
const POLL_WHILE_CHECKING_MS = 500;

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

export function useItemDetail(
  number: number,
  { key, fingerprint }: ChangeItem,
): UseQueryResult<ChangeItemDetail> {
  return useOperation(getChangeItem, { number, key }, { asOf: fingerprint, staleTime: 60_000 });
}
