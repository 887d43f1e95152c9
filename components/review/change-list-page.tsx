"use client";

import { GitPullRequest } from "lucide-react";
import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { AddToolButtons } from "@/components/catalogue/tool-list";
import {
  FilterBar,
  ListBody,
  ListTotal,
  NoMatches,
  Pager,
  ServerFilter,
  UrlFilter,
  usePaging,
} from "@/components/shell/list-controls";
import { Page } from "@/components/shell/page";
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

  return (
    <Page title="Change requests" width="full" actions={<AddToolButtons />}>
      <FilterBar>
        <Segmented label="Status" choices={STATUSES} value={status} onChange={setStatus} />
        <UrlSearch label="Search titles" className="grow basis-40 lg:max-w-64" />
        <ServerFilter />
        <UrlFilter
          name="author"
          label="Author"
          options={[{ value: "me", label: "Edited by me" }]}
        />
        <ListTotal total={query.data?.total} noun="change request" />
      </FilterBar>
      <ListBody>
        <Loaded query={query}>
          {({ changes }) => {
            if (changes.length > 0)
              return changes.map((change) => (
                <ChangeRequestRow key={change.number} change={change} />
              ));
            if (q || server || author) return <NoMatches filters={["q", "server", "author"]} />;
            return (
              <EmptyState icon={GitPullRequest} title="No change requests here">
                Importing tools, or editing a contract, a type or a toolset, starts one.
              </EmptyState>
            );
          }}
        </Loaded>
      </ListBody>
      <Pager total={query.data?.total} />
    </Page>
  );
}
