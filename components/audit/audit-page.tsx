"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Loaded } from "@/components/api/loaded";
import { keyOf, useOperation } from "@/components/api/use-operation";
import { ServedAtButton } from "@/components/releases/served-at-button";
import { FilterBar, ListBody, NoMatches, UrlFilter } from "@/components/shell/list-controls";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { UrlSearch, useUrlValue } from "@/components/shell/url-state";
import { Button, ButtonLink } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Input } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Menu, MenuItem } from "@/components/ui/menu";
import { PlainText, Revealed } from "@/components/ui/plain-text";
import { Name } from "@/components/ui/row";
import { MoreButton } from "@/components/ui/show-more";
import { Time } from "@/components/ui/time";
import {
  type AuditEvent,
  type AuditFilter,
  exportAudit,
  searchAudit,
} from "@/lib/api/operations/audit";
import { listMembers } from "@/lib/api/operations/members";

const FAMILIES = [
  "change",
  "release",
  "drift",
  "member",
  "invitation",
  "token",
  "team",
  "settings",
  "webhook",
  "backup",
  "solo-publishing",
];
const FORMATS = [
  { format: "csv", label: "CSV" },
  { format: "jsonl", label: "JSON Lines" },
] as const;

export function AuditPage(): ReactNode {
  const filter: AuditFilter = {
    query: useUrlValue("q")[0],
    action: useUrlValue("action")[0],
    actor: useUrlValue("actor")[0],
    from: useUrlValue("from")[0],
    to: useUrlValue("to")[0],
  };
  const members = useOperation(listMembers, {}).data?.members ?? [];
  const query = useInfiniteQuery({
    queryKey: keyOf(searchAudit, filter),
    queryFn: ({ pageParam, signal }) =>
      api.call(searchAudit, { ...filter, limit: 100, cursor: pageParam }, { signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    select: ({ pages }) => pages.flatMap(({ events }) => events),
  });

  return (
    <Page
      title="Audit log"
      width="full"
      actions={
        <>
          <ServedAtButton />
          <Menu
            trigger={
              <Button size="sm" icon={Download}>
                Export
              </Button>
            }
          >
            {FORMATS.map(({ format, label }) => (
              <MenuItem
                key={format}
                onSelect={() => location.assign(api.urlOf(exportAudit, { ...filter, format }))}
              >
                Matching events as {label}
              </MenuItem>
            ))}
          </Menu>
        </>
      }
    >
      <FilterBar>
        <UrlSearch label="Search events" className="grow basis-48 lg:max-w-xs" />
        <UrlFilter name="action" label="Action" options={FAMILIES} />
        <UrlFilter
          name="actor"
          label="Member"
          options={members.map(({ email, name }) => ({ value: email, label: name }))}
        />
        <DayFilter name="from" label="From" />
        <DayFilter name="to" label="to" />
        <span className="text-faint text-xs">UTC</span>
      </FilterBar>
      <ListBody>
        <Loaded query={query}>
          {(events) =>
            events.length === 0 ? (
              <NoMatches filters={["q", "action", "actor", "from", "to"]} />
            ) : (
              <div className="divide-y divide-line/60">
                {events.map((event) => (
                  <EventRow key={event.id} event={event} />
                ))}
                {query.hasNextPage && (
                  <MoreButton onClick={() => query.fetchNextPage()}>
                    {query.isFetchingNextPage ? "Loading…" : "Show older events"}
                  </MoreButton>
                )}
              </div>
            )
          }
        </Loaded>
      </ListBody>
    </Page>
  );
}

function DayFilter({ name, label }: { name: string; label: string }): ReactNode {
  const [day = "", setDay] = useUrlValue(name);
  return (
    <span className="flex items-center gap-2 text-faint text-xs">
      {label}
      <Input
        type="date"
        aria-label={`${label} day`}
        max="9999-12-31"
        value={day}
        onChange={({ target }) => setDay(target.value)}
      />
    </span>
  );
}

function EventRow({
  event: { at, action, subject, summary, actor, token, details },
}: {
  event: AuditEvent;
}): ReactNode {
  const [, kind, number] = subject.match(/^(change|release):(\d+)$/) ?? [];
  const line = (
    <span className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
      <Name className="w-44 shrink-0 font-normal text-faint">{action}</Name>
      <PlainText className="min-w-56 flex-1">{summary}</PlainText>
      <span className="w-32 truncate text-muted text-xs">
        <Revealed>{actor?.name ?? "The registry"}</Revealed>
      </span>
      <Time at={at} className="ml-auto w-20 text-right text-faint text-xs" />
    </span>
  );
  return (
    <Disclosure summary={line}>
      <p className="text-muted">
        <Time at={at} exact />
        <Revealed>
          {[subject, actor?.email, token && `with the token ${token}`]
            .filter(Boolean)
            .map((fact) => ` · ${fact}`)
            .join("")}
        </Revealed>
      </p>
      {Object.keys(details).length > 0 && <JsonView value={details} />}
      {(kind === "change" || kind === "release") && (
        <ButtonLink
          size="sm"
          href={paths[kind](Number(number))}
          prefetch={false}
          className="self-start"
        >
          Open {kind === "change" ? `#${number}` : `release ${number}`}
        </ButtonLink>
      )}
    </Disclosure>
  );
}
