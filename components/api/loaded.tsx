import type { UseQueryResult } from "@tanstack/react-query";
import { CloudOff, Lock, type LucideIcon, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { PlainText } from "@/components/ui/plain-text";
import { EmptyState, Skeleton } from "@/components/ui/states";
import { messageOf, statusOf } from "./client";

/** By HTTP status, the answers that asking again would not change. */
const REFUSALS: Record<number, { icon: LucideIcon; title: string }> = {
  403: { icon: Lock, title: "You do not have access to this" },
  404: { icon: SearchX, title: "Not found" },
  422: { icon: SearchX, title: "This request is not valid" },
};

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** Lines of the placeholder, for something smaller than a page. */
  rows?: number;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or its loading or failed state. A failed refresh keeps the data. */
export function Loaded<Data>({ query, rows, children }: LoadedProps<Data>): ReactNode {
  return query.data === undefined ? <Unloaded query={query} rows={rows} /> : children(query.data);
}

export function Unloaded({ query, rows }: { query: UseQueryResult; rows?: number }): ReactNode {
  if (!query.isError) return <Skeleton rows={rows} />;

  const compact = rows !== undefined;
  const status = statusOf(query.error);
  const message = <PlainText>{messageOf(query.error)}</PlainText>;
  const look = status && REFUSALS[status];
  if (look) {
    return (
      <EmptyState {...look} compact={compact}>
        {message}
      </EmptyState>
    );
  }
  return (
    <EmptyState
      compact={compact}
      icon={CloudOff}
      title="This could not be loaded"
      action={
        <Button busy={query.isFetching} onClick={() => query.refetch()}>
          Try again
        </Button>
      }
    >
      {message}
    </EmptyState>
  );
}
