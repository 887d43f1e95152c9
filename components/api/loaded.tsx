import type { UseQueryResult } from "@tanstack/react-query";
import { CloudOff, Lock, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { PlainText } from "@/components/ui/plain-text";
import { EmptyState, Skeleton } from "@/components/ui/states";
import { messageOf, statusOf } from "./client";

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  /** Lines of the placeholder, for something smaller than a page. */
  rows?: number;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or its loading or failed state. A failed refresh keeps the data. */
export function Loaded<Data>({ query, rows, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.isError) return <Skeleton rows={rows} />;

  const compact = rows !== undefined;
  const status = statusOf(query.error);
  const message = <PlainText>{messageOf(query.error)}</PlainText>;
  if (status === 404 || status === 403) {
    const look = status === 404 ? NOT_FOUND : NOT_ALLOWED;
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

const NOT_FOUND = { icon: SearchX, title: "Not found" };
const NOT_ALLOWED = { icon: Lock, title: "You do not have access to this" };
