"use client";

import { Server } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/components/api/use-operation";
import { AddToolButtons } from "@/components/catalogue/add-tool-buttons";
import { LintTally } from "@/components/contract/lint-findings";
import { NewSubjectButton } from "@/components/proposal/new-subject-button";
import { useManifestNames } from "@/components/releases/use-places";
import { NamedList } from "@/components/shell/named-list";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { EmptyState } from "@/components/ui/states";
import { listServers } from "@/lib/api/operations/catalogue";
import { countOf, listOf } from "@/lib/engine/text/phrases";

export function ServerListPage(): ReactNode {
  const query = useOperation(listServers, {});
  return (
    <Page
      title="Servers"
      width="full"
      actions={<NewSubjectButton kind="server" taken={useManifestNames()} />}
    >
      <NamedList
        noun="server"
        query={query}
        entriesOf={({ servers }) =>
          servers.map(({ name, settings, toolCount, lint }) => ({
            name,
            href: paths.server(name),
            description: settings.description,
            cells: [
              <LintTally key="lint" counts={lint} />,
              listOf(settings.owners ?? [], "and", 1),
              settings.trustBoundary,
              countOf(toolCount, "tool"),
            ],
          }))
        }
        empty={
          <EmptyState icon={Server} title="No servers yet" action={<AddToolButtons />}>
            A server is a named group of tools, with owners. Importing tools creates one.
          </EmptyState>
        }
      />
    </Page>
  );
}
