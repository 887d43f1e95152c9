"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { SubjectName } from "@/components/contract/subject-name";
import { Page } from "@/components/shell/page";
import { pathOfSubject, paths, withQuery } from "@/components/shell/paths";
import { usePathNumber } from "@/components/shell/url-state";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Fact, WithFacts } from "@/components/ui/facts";
import { PlainText, Revealed } from "@/components/ui/plain-text";
import { Name, Row, RowLink } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { Time } from "@/components/ui/time";
import type { OutputOf } from "@/lib/api/operations/define";
import { getManifest } from "@/lib/api/operations/manifests";
import { getRelease } from "@/lib/api/operations/releases";
import { PromoteButton, RollbackButton } from "./release-actions";
import { approvalOf, RELEASE_LOOKS } from "./release-row";

type Release = OutputOf<typeof getRelease>;

export function ReleasePage(): ReactNode {
  const number = usePathNumber();
  const query = useOperation(getRelease, { number });
  const release = query.data;
  return (
    <Page
      title={`Release ${number}`}
      subtitle={release?.title}
      parents={[{ label: "Releases", href: "/releases" }]}
      actions={
        release && (
          <>
            {release.kind !== "stage" && (
              <RollbackButton target={{ undo: number }} title={`Roll back release ${number}`} />
            )}
            {release.kind !== "stage" && release.nextEnvironment && release.promotedAs === null && (
              <PromoteButton number={number} environment={release.nextEnvironment} />
            )}
          </>
        )
      }
    >
      <Loaded query={query}>{(loaded) => <ReleaseView release={loaded} />}</Loaded>
    </Page>
  );
}

function ReleaseView({ release }: { release: Release }): ReactNode {
  const { number, environment, manifests, items, reason } = release;
  return (
    <WithFacts facts={<ReleaseFacts release={release} />}>
      <div className="flex flex-col gap-2">
        <h2 className="wrap-anywhere font-semibold text-xl tracking-tight">
          <Revealed>{release.title}</Revealed>
        </h2>
        <p className="text-muted">
          <StatusBadge look={RELEASE_LOOKS[release.kind]} className="mr-2 align-top" />
          {release.kind === "publish" || release.kind === "promote" ? "to" : "in"}{" "}
          <span className="font-medium text-ink">{environment}</span> by{" "}
          <Revealed>{release.actor.name}</Revealed>, <Time at={release.createdAt} />
        </p>
        {reason && (
          <Callout title="Recorded reason" className="mt-2">
            <PlainText>{reason}</PlainText>
          </Callout>
        )}
      </div>
      {manifests.length > 0 && (
        <Section title="Manifests" count={manifests.length}>
          <Card>
            {manifests.map((name) => (
              <Row key={name}>
                <Name className="flex-1">{name}</Name>
                <a
                  href={api.urlOf(getManifest, { name, env: environment, release: number })}
                  className="link text-xs"
                >
                  JSON as served
                </a>
              </Row>
            ))}
          </Card>
        </Section>
      )}
      <Section title="Versions put in service" count={items.length}>
        <Card>
          <ShowMore items={items} first={30}>
            {(shown) =>
              shown.map((item) => (
                <RowLink
                  key={item.key}
                  href={withQuery(pathOfSubject(item), {
                    version:
                      item.kind === "tool" || item.kind === "type"
                        ? (item.version ?? undefined)
                        : undefined,
                  })}
                >
                  <SubjectName subject={item} className="flex-1" />
                  {item.version ? (
                    <span className="text-faint text-xs tabular-nums">{item.version}</span>
                  ) : (
                    <Badge tone="danger">Removed</Badge>
                  )}
                </RowLink>
              ))
            }
          </ShowMore>
        </Card>
      </Section>
    </WithFacts>
  );
}

function ReleaseFacts({ release }: { release: Release }): ReactNode {
  const { changeRequest, source, promotedAs, kind } = release;
  const linkTo = (href: string, text: string): ReactNode => (
    <Link href={href} prefetch={false} className="link">
      {text}
    </Link>
  );
  return (
    <>
      <Fact label="When">
        <Time at={release.createdAt} exact />
      </Fact>
      {changeRequest !== null && (
        <Fact label="Change request">
          {linkTo(paths.change(changeRequest), `#${changeRequest}`)}
        </Fact>
      )}
      {approvalOf(release) && (
        <Fact label="Approved by">
          <PlainText>{approvalOf(release)}</PlainText>
        </Fact>
      )}
      {source !== null && (
        <Fact label={kind === "rollback" ? "Restores" : "Content of"}>
          {linkTo(paths.release(source), `Release ${source}`)}
        </Fact>
      )}
      {promotedAs !== null && (
        <Fact label="Promoted as">
          {linkTo(paths.release(promotedAs), `Release ${promotedAs}`)}
        </Fact>
      )}
    </>
  );
}
