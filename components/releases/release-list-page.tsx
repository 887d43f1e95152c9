"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Rocket } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/components/api/use-operation";
import { UrlFilter } from "@/components/shell/list-controls";
import { Page } from "@/components/shell/page";
import { PagedList, usePaging } from "@/components/shell/paged-list";
import { useUrlValue } from "@/components/shell/url-state";
import { EmptyState } from "@/components/ui/states";
import { listReleases } from "@/lib/api/operations/releases";
import { ReleaseRow } from "./release-row";
import { ServedAtButton } from "./served-at-button";
import { useEnvironments, useManifestNames } from "./use-places";

export function ReleaseListPage(): ReactNode {
  const [name] = useUrlValue("name");
  const [environment] = useUrlValue("environment");
  const query = useOperation(
    listReleases,
    { name, environment, ...usePaging() },
    { placeholderData: keepPreviousData },
  );
  const filters = (
    <>
      <UrlFilter name="name" label="Manifest" options={useManifestNames()} />
      <UrlFilter name="environment" label="Environment" options={useEnvironments()} />
    </>
  );
  return (
    <Page title="Releases" width="full" actions={<ServedAtButton name={name} />}>
      <PagedList
        noun="release"
        query={query}
        filters={filters}
        filterKeys={["name", "environment"]}
        empty={
          <EmptyState icon={Rocket} title="No releases yet">
            Publishing a change request makes the first.
          </EmptyState>
        }
      >
        {({ releases }) =>
          releases.map((release) => <ReleaseRow key={release.number} release={release} />)
        }
      </PagedList>
    </Page>
  );
}
