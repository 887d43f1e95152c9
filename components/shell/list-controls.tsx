"use client";

import clsx from "clsx";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/components/api/use-operation";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { EmptyState } from "@/components/ui/states";
import { listServers } from "@/lib/api/operations/catalogue";
import { countOf } from "@/lib/engine/text/phrases";
import { setUrlQuery, useUrlValue } from "./url-state";

export function FilterBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2">{children}</div>
  );
}

interface UrlFilterProps {
  /** Its key in the address. */
  name: string;
  /** Such as "Server". Unset, the filter reads "Any server". */
  label: string;
  options: readonly (string | { value: string; label: string })[];
}

export function UrlFilter({ name, label, options }: UrlFilterProps): ReactNode {
  const [value = "", setValue] = useUrlValue(name);
  const choices = options.map((option) =>
    typeof option === "string" ? { value: option, label: option } : option,
  );
  const isUnlisted = value !== "" && !choices.some((choice) => choice.value === value);
  return (
    <Select
      aria-label={label}
      value={value}
      onChange={({ target }) => setValue(target.value)}
      className={clsx(
        "max-w-44 *:field-sizing-content",
        value ? "*:border-accent" : "*:text-muted",
      )}
    >
      <option value="">Any {label.toLowerCase()}</option>
      {isUnlisted && <option>{value}</option>}
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ))}
    </Select>
  );
}

export function ServerFilter(): ReactNode {
  const servers = useOperation(listServers, {}).data?.servers ?? [];
  return <UrlFilter name="server" label="Server" options={servers.map(({ name }) => name)} />;
}

export function ListTotal({ total, noun }: { total: number | undefined; noun: string }): ReactNode {
  return (
    <span role="status" className="ml-auto text-faint text-xs tabular-nums">
      {total !== undefined && countOf(total, noun)}
    </span>
  );
}

/** What a list shows when its filters, named by their keys in the address, leave nothing. */
export function NoMatches({ filters }: { filters: readonly string[] }): ReactNode {
  const clear = (): void => setUrlQuery(Object.fromEntries(filters.map((key) => [key, undefined])));
  return (
    <EmptyState
      icon={SearchX}
      title="Nothing matches"
      action={<Button onClick={clear}>Clear filters</Button>}
    >
      Try fewer words or filters.
    </EmptyState>
  );
}

/** The rows of a page that is one list. */
export function ListBody({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto [&>[data-row]]:border-line/60 [&>[data-row]]:border-b">
      {children}
    </div>
  );
}
