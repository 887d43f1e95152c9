"use client";

import { GitPullRequest } from "lucide-react";
import type { ReactNode } from "react";
import { AddToolButtons } from "@/components/catalogue/add-tool-buttons";
import { ServerFilter, UrlFilter } from "@/components/shell/list-controls";
import { Page } from "@/components/shell/page";
import { PagedList, usePaging } from "@/components/shell/paged-list";
import { UrlSearch, useUrlChoice, useUrlValue } from "@/components/shell/url-state";
import { EmptyState } from "@/components/ui/states";
import { Segmented } from "@/components/ui/tabs";
import { ChangeRequestRow } from "./change-request-row";
import { useChangeList } from "./use-change";

const STATUSES = [
  { value: "active", label: "Under way" },
  { value: "draft", label: "Drafts" },
  { value: "published", label: "Published" },
  { value: "closed", label: "Closed" },
  { value: "all", label: "All" },
] as const;

export function ChangeListPage(): ReactNode {
  const [status, setStatus] = useUrlChoice("status", STATUSES);
  const [q] = useUrlValue("q");
  const [server] = useUrlValue("server");
  const [author] = useUrlValue("author");
  const query = useChangeList({
    status: status === "all" ? undefined : status,
    view: author ? "mine" : undefined,
    server,
    q,
    ...usePaging(),
  });

  const filters = (
    <>
      <Segmented label="Status" choices={STATUSES} value={status} onChange={setStatus} />
      <UrlSearch label="Search titles" className="grow basis-40 lg:max-w-64" />
      <ServerFilter />
      <UrlFilter name="author" label="Author" options={[{ value: "me", label: "Edited by me" }]} />
    </>
  );
  return (
    <Page title="Change requests" width="full" actions={<AddToolButtons />}>
      <PagedList
        noun="change request"
        query={query}
        filters={filters}
        filterKeys={["q", "server", "author"]}
        empty={
          <EmptyState icon={GitPullRequest} title="No change requests here">
            Importing tools, or editing a contract, a type or a toolset, starts one.
          </EmptyState>
        }
      >
        {({ changes }) =>
          changes.map((change) => <ChangeRequestRow key={change.number} change={change} />)
        }
      </PagedList>
    </Page>
  );
}
