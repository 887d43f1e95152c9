"use client";

import { History } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { SubjectName } from "@/components/contract/subject-name";
import { Page } from "@/components/shell/page";
import { paths, withQuery } from "@/components/shell/paths";
import { useUrlValue } from "@/components/shell/url-state";
import { DownloadLink } from "@/components/ui/button";
import { Field, Input, Options, Select } from "@/components/ui/field";
import { Revealed } from "@/components/ui/plain-text";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { EmptyState } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { OutputOf } from "@/lib/api/operations/define";
import { getManifest } from "@/lib/api/operations/manifests";
import { getServedAt } from "@/lib/api/operations/releases";
import { RollbackButton } from "./release-actions";
import { approvalOf, ReleaseRow } from "./release-row";
import { useEnvironments, useManifestNames } from "./use-places";

type Served = OutputOf<typeof getServedAt>;

const COLUMNS: Column<Served["tools"][number]>[] = [
  {
    heading: "Tool",
    cell: ({ server, name, version }) => (
      <Link
        data-row
        href={withQuery(paths.tool(server, name), { version })}
        prefetch={false}
        className="flex py-1 hover:underline"
      >
        <SubjectName subject={{ kind: "tool", server, name }} />
      </Link>
    ),
  },
  { heading: "Version", className: "text-muted tabular-nums", cell: ({ version }) => version },
  {
    heading: "Change request",
    secondary: true,
    cell: ({ changeRequest }) => (
      <Link href={paths.change(changeRequest)} prefetch={false} className="link">
        #{changeRequest}
      </Link>
    ),
  },
  {
    heading: "Approved by",
    className: "text-muted",
    cell: (tool) => <Revealed>{approvalOf(tool)}</Revealed>,
  },
];

/** The address holds an instant, so that a link means the same in every time zone. */
function localTimeOf(instant: string | undefined): string {
  const date = new Date(instant ?? Number.NaN);
  if (Number.isNaN(date.getTime())) return "";
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function ServedAtPage(): ReactNode {
  const names = useManifestNames();
  const environments = useEnvironments();
  const [name = names[0], setName] = useUrlValue("name");
  const [environment = "production", setEnvironment] = useUrlValue("environment");
  const [at, setAt] = useUrlValue("at");
  const query = useOperation(
    getServedAt,
    name === undefined ? undefined : { name, environment, at },
  );
  return (
    <Page title="What agents saw" parents={[{ label: "Releases", href: "/releases" }]}>
      <div className="grid gap-3 sm:grid-cols-3">
        <Field label="Server or toolset">
          <Select value={name} onChange={({ target }) => setName(target.value)}>
            <Options values={[...new Set([...names, ...(name ? [name] : [])])]} />
          </Select>
        </Field>
        <Field label="Environment">
          <Select value={environment} onChange={({ target }) => setEnvironment(target.value)}>
            <Options values={environments} />
          </Select>
        </Field>
        <Field label="At" hint="In your time zone. Empty means now.">
          <Input
            type="datetime-local"
            max="9999-12-31T00:00"
            defaultValue={localTimeOf(at)}
            onChange={({ target }) => setAt(new Date(target.value).toJSON() ?? undefined)}
          />
        </Field>
      </div>
      {name === undefined ? (
        <EmptyState icon={History} title="Nothing has been served yet" />
      ) : (
        <Loaded query={query}>
          {(served) => <ServedTools name={name} environment={environment} served={served} />}
        </Loaded>
      )}
    </Page>
  );
}

function ServedTools({
  name,
  environment,
  served: { release, until, tools },
}: {
  name: string;
  environment: string;
  served: Served;
}): ReactNode {
  return (
    <>
      <Section
        title="The release in service"
        description={
          <>
            From <Time at={release.createdAt} exact /> until{" "}
            {until ? <Time at={until} exact /> : "now"}.
          </>
        }
        action={
          <>
            {until && (
              <RollbackButton
                label="Restore this"
                target={{ name, environment, to: release.number }}
                title={`Restore ${name} to release ${release.number}`}
              />
            )}
            <DownloadLink
              href={api.urlOf(getManifest, { name, env: environment, release: release.number })}
              file={`${name}-${release.number}.json`}
            >
              Exact manifest
            </DownloadLink>
          </>
        }
      >
        <Card>
          <ReleaseRow release={release} />
        </Card>
      </Section>
      <Section title="Tools" count={tools.length}>
        <ShowMore items={tools} first={50}>
          {(shown) => (
            <Table
              label="Tools that were served"
              columns={COLUMNS}
              items={shown}
              keyOf={(tool) => `${tool.server}/${tool.name}`}
            />
          )}
        </ShowMore>
      </Section>
    </>
  );
}
