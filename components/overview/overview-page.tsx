"use client";

import { CircleCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { AddToolButtons } from "@/components/catalogue/add-tool-buttons";
import { LintTally } from "@/components/contract/lint-findings";
import { SubjectName } from "@/components/contract/subject-name";
import { DRIFT_LOOKS } from "@/components/drift/drift-looks";
import { ReleaseRow } from "@/components/releases/release-row";
import { ChangeRequestRow } from "@/components/review/change-request-row";
import { listPollInterval, useChangeList } from "@/components/review/use-change";
import { Page } from "@/components/shell/page";
import { paths, withQuery } from "@/components/shell/paths";
import { Status } from "@/components/ui/badge";
import { Name, Row, RowLink } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { getOverview } from "@/lib/api/operations/catalogue";
import type { ChangeSummary } from "@/lib/api/operations/change-shapes";
import type { OutputOf } from "@/lib/api/operations/define";
import { listDrift } from "@/lib/api/operations/drift";
import { countOf, withCommas } from "@/lib/engine/text/phrases";
import { FirstRun } from "./first-run";

type Overview = OutputOf<typeof getOverview>;

const MOST_ROWS = 5;

export function OverviewPage(): ReactNode {
  const query = useOperation(
    getOverview,
    {},
    {
      refetchInterval: ({ state: { data } }) =>
        listPollInterval(data && [...data.waitingForMe, ...data.mine]),
    },
  );
  const isEmpty = query.data?.recentReleases.length === 0;
  return (
    <Page title="Overview" actions={query.data && !isEmpty && <AddToolButtons />}>
      <Loaded query={query}>
        {(overview) =>
          isEmpty ? (
            <>
              <FirstRun offersExample={overview.counts.openChanges === 0} />
              <div className="mx-auto flex w-full max-w-3xl flex-col gap-8">
                <Reviews overview={overview} />
              </div>
            </>
          ) : (
            <Attention overview={overview} />
          )
        }
      </Loaded>
    </Page>
  );
}

function Attention({ overview }: { overview: Overview }): ReactNode {
  const { counts, sunsets, recentReleases } = overview;
  const totals = [
    { label: "Tools", count: counts.tools, href: "/tools" },
    { label: "Servers", count: counts.servers, href: "/servers" },
    { label: "Shared types", count: counts.types, href: "/types" },
    { label: "Changes under way", count: counts.openChanges, href: "/changes" },
  ];
  return (
    <>
      <div className="grid grid-cols-2 gap-px overflow-clip rounded-lg border bg-line sm:grid-cols-4">
        {totals.map(({ label, count, href }) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            className="bg-surface px-4 py-3 -outline-offset-2 hover:bg-sunken"
          >
            <span className="block text-faint text-xs">{label}</span>
            <span className="font-semibold text-xl tabular-nums tracking-tight">
              {withCommas(count)}
            </span>
          </Link>
        ))}
      </div>
      <Reviews overview={overview} />
      <div className="grid items-start gap-8 lg:grid-cols-2">
        <DriftSummary />
        <LintDebt debt={overview.lintDebt} />
      </div>
      {sunsets.length > 0 && (
        <Section title="Sunsets" count={sunsets.length}>
          <Card>
            <ShowMore items={sunsets} first={MOST_ROWS}>
              {(shown) =>
                shown.map(({ server, tool, sunset }) => (
                  <RowLink key={`${server}/${tool}`} href={paths.tool(server, tool)}>
                    <SubjectName
                      subject={{ kind: "tool", server, name: tool }}
                      className="flex-1"
                    />
                    <span className="shrink-0 text-muted text-xs tabular-nums">{sunset}</span>
                  </RowLink>
                ))
              }
            </ShowMore>
          </Card>
        </Section>
      )}
      <Section title="Latest releases">
        <Card>
          {recentReleases.slice(0, MOST_ROWS).map((release) => (
            <ReleaseRow key={release.number} release={release} />
          ))}
        </Card>
      </Section>
    </>
  );
}

/** Each request under way appears once, under the most pressing heading that fits it. */
function Reviews({ overview }: { overview: Overview }): ReactNode {
  const active = useChangeList({ status: "active", limit: MOST_ROWS }).data?.changes;
  const candidates: [string, ChangeSummary[]][] = [
    ["Waiting for your review", overview.waitingForMe],
    ["Ready to publish", overview.readyToPublish],
    ["Your change requests", overview.mine],
    ["Also under way", active ?? []],
  ];
  const shown = new Set<number>();
  return candidates.map(([title, all]) => {
    const changes = all.filter(({ number }) => !shown.has(number));
    for (const { number } of changes) shown.add(number);
    return (
      changes.length > 0 && (
        <Section key={title} title={title} count={changes.length}>
          <Card>
            {changes.map((change) => (
              <ChangeRequestRow key={change.number} change={change} />
            ))}
          </Card>
        </Section>
      )
    );
  });
}

function AllClear({ children }: { children: string }): ReactNode {
  return (
    <Row>
      <Status tone="success" icon={CircleCheck} label={children} />
    </Row>
  );
}

function DriftSummary(): ReactNode {
  const query = useOperation(listDrift, {});
  return (
    <Section title="Drift">
      <Card>
        <Loaded query={query} rows={1}>
          {({ statuses }) => {
            if (statuses.length === 0) {
              return (
                <RowLink href="/drift" className="text-muted">
                  No server has a live URL to compare with yet.
                </RowLink>
              );
            }
            const troubled = statuses.filter(({ state }) => state !== "in-sync");
            if (troubled.length === 0) return <AllClear>Every live server is in sync.</AllClear>;
            return (
              <ShowMore items={troubled} first={MOST_ROWS}>
                {(shown) =>
                  shown.map(({ server, environment, state }) => (
                    <RowLink
                      key={`${server} ${environment}`}
                      href={withQuery(paths.server(server), { tab: "drift" })}
                    >
                      <Name>{server}</Name>
                      <span className="flex-1 text-faint text-xs">{environment}</span>
                      <Status {...DRIFT_LOOKS[state]} className="text-xs" />
                    </RowLink>
                  ))
                }
              </ShowMore>
            );
          }}
        </Loaded>
      </Card>
    </Section>
  );
}

function LintDebt({ debt }: { debt: Overview["lintDebt"] }): ReactNode {
  const indebted = debt.servers.filter(({ error, warning }) => error + warning > 0);
  return (
    <Section title="Lint debt" action={<LintTally counts={debt.total} />}>
      <Card>
        {indebted.length === 0 && <AllClear>No errors or warnings.</AllClear>}
        {indebted.slice(0, MOST_ROWS).map(({ server, ...counts }) => (
          <RowLink
            key={server}
            href={withQuery(paths.server(server), {
              state: counts.error > 0 ? "error" : "warning",
            })}
          >
            <Name className="flex-1">{server}</Name>
            <LintTally counts={counts} />
          </RowLink>
        ))}
        {indebted.length > 0 && (
          <Row className="flex-wrap bg-sunken py-2 text-faint text-xs">
            Commonest:
            {debt.rules.slice(0, 3).map(({ rule, count }) => (
              <Link
                key={rule}
                href={withQuery("/settings/lint", { q: rule })}
                prefetch={false}
                title={countOf(count, "finding")}
                className="py-0.5 text-muted hover:text-ink"
              >
                {rule}
              </Link>
            ))}
          </Row>
        )}
      </Card>
    </Section>
  );
}
