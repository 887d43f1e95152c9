"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { JsonDiff } from "@/components/monaco/json-diff";
import { paths } from "@/components/shell/paths";
import { setUrlQuery, useUrlValue } from "@/components/shell/url-state";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Options, Select } from "@/components/ui/field";
import { Revealed } from "@/components/ui/plain-text";
import { Row, RowText } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { Time } from "@/components/ui/time";
import { compareVersions } from "@/lib/api/operations/catalogue";
import type { VersionSummary } from "@/lib/api/operations/registry-shapes";
import { describeSubject, type Subject, subjectKey } from "@/lib/engine/contract/subject";
import { ChangeRows } from "./change-row";
import { DiffLayoutSwitch, diffTextOf, useDiffLayout } from "./diff-layout";
import { VerdictBadge } from "./verdict-badge";

interface VersionHistoryProps {
  subject: Subject;
  /** Newest first. */
  history: VersionSummary[];
}

export function VersionHistory({ subject, history }: VersionHistoryProps): ReactNode {
  const [from] = useUrlValue("from");
  const [to] = useUrlValue("to");

  const rowOf = (
    { version, release, verdict, title, changeRequest, author, publishedAt }: VersionSummary,
    index: number,
  ): ReactNode => {
    const previous = history[index + 1];
    return (
      <Row key={`${version} ${release}`} className="max-sm:flex-wrap">
        {subject.kind === "toolset" ? (
          <span className="w-12 shrink-0 font-medium tabular-nums">{version}</span>
        ) : (
          <Link
            href={`?version=${version}`}
            prefetch={false}
            className="link w-12 shrink-0 font-medium tabular-nums"
          >
            {version}
          </Link>
        )}
        <RowText
          title={
            <Link
              data-row
              href={paths.change(changeRequest)}
              prefetch={false}
              className="hover:underline"
            >
              <Revealed>{title}</Revealed>
            </Link>
          }
        >
          <Revealed>{`#${changeRequest} · ${author.name} · release ${release} · `}</Revealed>
          <Time at={publishedAt} />
        </RowText>
        {previous ? (
          <span className="flex items-center gap-3 max-sm:basis-full max-sm:justify-end">
            <VerdictBadge verdict={verdict} />
            <Button
              size="sm"
              aria-label={`Compare ${version} with ${previous.version}`}
              onClick={() => setUrlQuery({ from: previous.version, to: version })}
            >
              Compare
            </Button>
          </span>
        ) : (
          <Badge>First version</Badge>
        )}
      </Row>
    );
  };

  return (
    <>
      {from && to && (
        <Comparison
          subject={subject}
          versions={[...new Set(history.map(({ version }) => version))]}
          from={from}
          to={to}
        />
      )}
      <Section title="Versions" count={history.length}>
        <Card>
          <ShowMore items={history}>{(shown) => shown.map(rowOf)}</ShowMore>
        </Card>
      </Section>
    </>
  );
}

function Comparison({
  subject,
  versions,
  from,
  to,
}: {
  subject: Subject;
  versions: string[];
  from: string;
  to: string;
}): ReactNode {
  const query = useOperation(compareVersions, { key: subjectKey(subject), from, to });
  const [layout] = useDiffLayout();
  const choose = (end: string, label: string, value: string): ReactNode => (
    <Select
      aria-label={label}
      value={value}
      onChange={({ target }) => setUrlQuery({ [end]: target.value })}
    >
      <Options values={versions} />
    </Select>
  );
  return (
    <Section
      title="Comparison"
      action={
        <>
          {choose("from", "From version", from)}
          <span className="text-faint">to</span>
          {choose("to", "To version", to)}
          <DiffLayoutSwitch />
        </>
      }
    >
      <Loaded query={query}>
        {({ changes, before, after }) => {
          const [older, newer] = [diffTextOf(before.document), diffTextOf(after.document)];
          return (
            <div className="flex flex-col gap-3">
              {changes.length > 0 ? (
                <Card>
                  <ChangeRows changes={changes} opensFirst />
                </Card>
              ) : (
                <Callout>These two mean the same.</Callout>
              )}
              {older !== newer && (
                <Card>
                  <JsonDiff
                    before={older}
                    after={newer}
                    label={describeSubject(subject)}
                    layout={layout}
                  />
                </Card>
              )}
            </div>
          );
        }}
      </Loaded>
    </Section>
  );
}
