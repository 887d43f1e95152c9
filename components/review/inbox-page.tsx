"use client";

import clsx from "clsx";
import { Inbox } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect } from "react";
import { Loaded, Unloaded } from "@/components/api/loaded";
import { VerdictBadge } from "@/components/contract/verdict-badge";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { setUrlQuery, useUrlValue } from "@/components/shell/url-state";
import { Count } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Revealed } from "@/components/ui/plain-text";
import { RowHeading } from "@/components/ui/row";
import { ShowMore } from "@/components/ui/show-more";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { useMediaQuery } from "@/components/ui/use-media-query";
import type { ChangeSummary } from "@/lib/api/operations/change-shapes";
import { ChangeView } from "./change-view";
import { useChange } from "./use-change";
import { type InboxGroup, useInbox } from "./use-inbox";

export function InboxPage(): ReactNode {
  const { unanswered, groups } = useInbox();
  return (
    <Page title="Inbox" width="full">
      {unanswered ? <Unloaded query={unanswered} /> : <Queue groups={groups} />}
    </Page>
  );
}

function Queue({ groups }: { groups: InboxGroup[] }): ReactNode {
  const hasRoom = useMediaQuery("(min-width: 64rem)");
  const selected = Number(useUrlValue("change")[0]) || undefined;
  const first = groups.flatMap(([, changes]) => changes)[0]?.number;

  // The choice goes into the address, so that approving a request does not swap it for the next.
  useEffect(() => {
    if (hasRoom && !selected && first) setUrlQuery({ change: String(first) });
  }, [hasRoom, selected, first]);

  if (!first && !(hasRoom && selected)) {
    return (
      <EmptyState
        icon={Inbox}
        title="Nothing waits for you"
        action={<ButtonLink href="/changes">See all change requests</ButtonLink>}
      >
        Requests appear here when they need your review, or when one of yours is approved or sent
        back.
      </EmptyState>
    );
  }
  return (
    <div className="flex min-h-0 flex-1">
      <nav
        aria-label="Queue"
        data-queue
        className="w-full shrink-0 overflow-y-auto lg:w-68 lg:border-r"
      >
        {!first && <EmptyState compact icon={Inbox} title="All caught up" />}
        {groups.map(
          ([heading, changes]) =>
            changes.length > 0 && (
              <div key={heading} className="divide-y border-b">
                <RowHeading>
                  {heading} <Count>{changes.length}</Count>
                </RowHeading>
                <ShowMore items={changes} first={100}>
                  {(shown) =>
                    shown.map((change) => (
                      <QueueRow
                        key={change.number}
                        change={change}
                        previews={hasRoom}
                        isSelected={hasRoom && change.number === selected}
                      />
                    ))
                  }
                </ShowMore>
              </div>
            ),
        )}
      </nav>
      {hasRoom && selected && <Preview key={selected} number={selected} />}
    </div>
  );
}

function QueueRow({
  change,
  previews,
  isSelected,
}: {
  change: ChangeSummary;
  previews: boolean;
  isSelected: boolean;
}): ReactNode {
  const select = (): void => {
    if (previews && !isSelected) setUrlQuery({ change: String(change.number), item: undefined });
  };
  return (
    <Link
      data-row
      href={paths.change(change.number)}
      prefetch={false}
      aria-current={isSelected}
      onFocus={({ target }) => target.matches(":focus-visible") && select()}
      onNavigate={(event) => {
        if (!previews || isSelected) return;
        event.preventDefault();
        select();
      }}
      className={clsx(
        "flex flex-col gap-1.5 px-4 py-2.5 -outline-offset-2",
        isSelected ? "bg-hover shadow-[inset_2px_0_var(--color-accent)]" : "hover:bg-sunken",
      )}
    >
      <span className="wrap-anywhere line-clamp-2 font-medium">
        <Revealed>{change.title}</Revealed>
      </span>
      <span className="flex items-center gap-2 text-faint text-xs">
        {change.verdict && <VerdictBadge verdict={change.verdict} />}
        <span className="min-w-0 flex-1 truncate">
          <Revealed>{`#${change.number} · ${change.author.name}`}</Revealed>
        </span>
        <Time at={change.updatedAt} className="shrink-0" />
      </span>
    </Link>
  );
}

function Preview({ number }: { number: number }): ReactNode {
  return (
    <div className="relative min-w-0 flex-1 overflow-y-auto">
      <div className="p-6">
        <Loaded query={useChange(number)}>{(change) => <ChangeView change={change} />}</Loaded>
      </div>
    </div>
  );
}
