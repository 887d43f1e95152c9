"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { hasWords } from "@/components/ui/has-words";
import { Name, RowDescription, RowLink } from "@/components/ui/row";
import { ShowMore } from "@/components/ui/show-more";
import { FilterBar, ListBody, ListTotal, NoMatches } from "./list-controls";
import { UrlSearch, useUrlValue } from "./url-state";

interface NamedEntry {
  name: string;
  href: string;
  description?: string;
  /** Short facts, in columns. A narrow screen keeps only the last. */
  cells: ReactNode[];
}

interface NamedListProps<Data> {
  noun: string;
  query: UseQueryResult<Data>;
  entriesOf: (data: Data) => NamedEntry[];
  empty: ReactNode;
}

/** A page's list of servers, types or toolsets, which arrives whole and is searched here. */
export function NamedList<Data>({
  noun,
  query,
  entriesOf,
  empty,
}: NamedListProps<Data>): ReactNode {
  const [q = ""] = useUrlValue("q");
  const entries = query.data === undefined ? undefined : entriesOf(query.data);
  const matches = entries?.filter(({ name, description = "" }) =>
    hasWords(`${name} ${description}`, q),
  );
  if (entries?.length === 0) return empty;
  return (
    <>
      <FilterBar>
        <UrlSearch label={`Search ${noun}s`} className="grow basis-64 lg:max-w-sm" />
        <ListTotal total={matches?.length} noun={noun} />
      </FilterBar>
      <ListBody>
        <Loaded query={query}>
          {() =>
            matches?.length ? (
              <ShowMore items={matches} first={200}>
                {(shown) => shown.map((entry) => <EntryRow key={entry.name} {...entry} />)}
              </ShowMore>
            ) : (
              <NoMatches filters={["q"]} />
            )
          }
        </Loaded>
      </ListBody>
    </>
  );
}

function EntryRow({ name, href, description, cells }: NamedEntry): ReactNode {
  return (
    <RowLink href={href} className="max-md:flex-wrap">
      <Name className="max-md:flex-1 md:w-64 md:shrink-0">{name}</Name>
      <RowDescription>{description}</RowDescription>
      {cells.map((cell, index) => (
        <span
          key={index}
          className="w-20 shrink-0 truncate text-right text-faint text-xs tabular-nums not-last:max-lg:hidden lg:w-28"
        >
          {cell}
        </span>
      ))}
    </RowLink>
  );
}
