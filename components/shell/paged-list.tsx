"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { Loaded } from "@/components/api/loaded";
import { IconButton } from "@/components/ui/button";
import { withCommas } from "@/lib/engine/text/phrases";
import { FilterBar, ListBody, ListTotal, NoMatches } from "./list-controls";
import { setUrlQuery, useUrlValue } from "./url-state";

const PAGE_SIZE = 100;

export function usePaging(): { limit: number; offset: number } {
  const [written] = useUrlValue("page");
  const page = Math.max(1, Math.trunc(Number(written)) || 1);
  return { limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
}

interface PagedListProps<Data> {
  noun: string;
  /** Asked with `usePaging`. */
  query: UseQueryResult<Data>;
  filters: ReactNode;
  /** The filters' keys in the address. */
  filterKeys: readonly string[];
  /** Shown when there is nothing, and no filter is to blame. */
  empty: ReactNode;
  children: (data: Data) => ReactNode;
}

/** A page's list that the registry filters, and sends a hundred rows at a time. */
export function PagedList<Data extends { total: number }>({
  query,
  filterKeys,
  ...props
}: PagedListProps<Data>): ReactNode {
  const address = useSearchParams();
  const isFiltered = filterKeys.some((key) => address.get(key));
  const nothing = isFiltered ? <NoMatches filters={filterKeys} /> : props.empty;
  return (
    <>
      <FilterBar>
        {props.filters}
        <ListTotal total={query.data?.total} noun={props.noun} />
      </FilterBar>
      <ListBody>
        <Loaded query={query}>{(data) => (data.total > 0 ? props.children(data) : nothing)}</Loaded>
      </ListBody>
      {query.data && <Pager total={query.data.total} isCurrent={!query.isPlaceholderData} />}
    </>
  );
}

function turnTo(page: number): void {
  setUrlQuery({ page: page === 1 ? undefined : String(page) });
  document.querySelector("main [data-row]")?.scrollIntoView({ block: "end" });
}

/** `isCurrent` is false while the total is still that of other filters. */
function Pager({ total, isCurrent }: { total: number; isCurrent: boolean }): ReactNode {
  const { limit, offset } = usePaging();
  const page = offset / limit + 1;
  const lastPage = Math.max(1, Math.ceil(total / limit));

  // A list may have shrunk since its address was shared.
  useEffect(() => {
    if (isCurrent && page > lastPage) turnTo(lastPage);
  }, [isCurrent, page, lastPage]);

  if (lastPage === 1 || page > lastPage) return null;
  return (
    <div className="flex h-10 shrink-0 items-center justify-end gap-1 border-t px-3 text-faint text-xs tabular-nums">
      <span className="mr-2">
        {withCommas(offset + 1)}–{withCommas(Math.min(offset + limit, total))} of{" "}
        {withCommas(total)}
      </span>
      <IconButton
        icon={ChevronLeft}
        label="Previous page"
        disabled={page === 1}
        onClick={() => turnTo(page - 1)}
      />
      <IconButton
        icon={ChevronRight}
        label="Next page"
        disabled={page === lastPage}
        onClick={() => turnTo(page + 1)}
      />
    </div>
  );
}
