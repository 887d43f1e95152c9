"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { History, Rocket } from "lucide-react";
import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import {
  FilterBar,
  ListBody,
  ListTotal,
  NoMatches,
  Pager,
  UrlFilter,
  usePaging,
} from "@/components/shell/list-controls";
import { Page } from "@/components/shell/page";
import { withQuery } from "@/components/shell/paths";
import { useUrlValue } from "@/components/shell/url-state";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { listReleases } from "@/lib/api/operations/releases";
import { ReleaseRow } from "./release-row";
import { useEnvironments, useManifestNames } from "./use-places";

export function ReleaseListPage(): ReactNode {
  const [name] = useUrlValue("name");
  const [environment] = useUrlValue("environment");
  const query = useOperation(
    listReleases,
    { name, environment, ...usePaging() },
    { placeholderData: keepPreviousData },
  );
  return (
    <Page title="Releases" width="full" actions={<ServedAtButton name={name} />}>
      <FilterBar>
        <UrlFilter name="name" label="Manifest" options={useManifestNames()} />
        <UrlFilter name="environment" label="Environment" options={useEnvironments()} />
        <ListTotal total={query.data?.total} noun="release" />
      </FilterBar>
      <ListBody>
        <Loaded query={query}>
          {({ releases }) => {
            if (releases.length > 0)
              return releases.map((release) => (
                <ReleaseRow key={release.number} release={release} />
              ));
            if (name || environment) return <NoMatches filters={["name", "environment"]} />;
            return (
              <EmptyState icon={Rocket} title="No releases yet">
                Publishing a change request makes the first.
              </EmptyState>
            );
          }}
        </Loaded>
      </ListBody>
      <Pager total={query.data?.total} />
    </Page>
  );
}

export function ServedAtButton({ name }: { name?: string }): ReactNode {
  return (
    <ButtonLink
      size="sm"
      icon={History}
      href={withQuery("/releases/served", { name })}
      prefetch={false}
    >
      What agents saw
    </ButtonLink>
  );
}
