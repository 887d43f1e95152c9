"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { withQuery } from "@/components/shell/paths";
import { ButtonLink } from "@/components/ui/button";
import { Row, RowText } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { ServedRelease } from "@/lib/api/operations/registry-shapes";
import { listReleases } from "@/lib/api/operations/releases";
import { RollbackButton } from "./release-actions";
import { ReleaseRow } from "./release-row";
import { ServedAtButton } from "./served-at-button";

const LATEST = 20;

export function ManifestReleases({
  name,
  environments,
}: {
  name: string;
  environments: ServedRelease[];
}): ReactNode {
  const query = useOperation(listReleases, { name, limit: LATEST });
  const total = query.data?.total ?? 0;
  return (
    <>
      <Section title="In service" action={<ServedAtButton name={name} />}>
        <Card>
          {environments.map(({ environment, release, releasedAt }) => (
            <Row key={environment}>
              <RowText title={environment}>
                {releasedAt ? (
                  <>
                    Release {release}, <Time at={releasedAt} />
                  </>
                ) : (
                  "Nothing has reached it yet"
                )}
              </RowText>
              {release !== null && (
                <RollbackButton
                  target={{ name, environment }}
                  title={`Roll back ${name} in ${environment}`}
                />
              )}
            </Row>
          ))}
        </Card>
      </Section>
      <Section
        title="Releases"
        count={query.data?.total}
        action={
          total > LATEST && (
            <ButtonLink size="sm" href={withQuery("/releases", { name })}>
              See all
            </ButtonLink>
          )
        }
      >
        <Card>
          <Loaded query={query} rows={3}>
            {({ releases }) =>
              releases.map((release) => <ReleaseRow key={release.number} release={release} />)
            }
          </Loaded>
        </Card>
      </Section>
    </>
  );
}
