"use client";

import { Boxes } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/components/api/use-operation";
import { NewSubjectButton } from "@/components/proposal/new-subject-button";
import { useManifestNames } from "@/components/releases/use-places";
import { NamedList } from "@/components/shell/named-list";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { EmptyState } from "@/components/ui/states";
import { listToolsets } from "@/lib/api/operations/toolsets";
import { countOf } from "@/lib/engine/text/phrases";

export function ToolsetListPage(): ReactNode {
  const query = useOperation(listToolsets, {});
  return (
    <Page
      title="Toolsets"
      width="full"
      actions={<NewSubjectButton kind="toolset" taken={useManifestNames()} />}
    >
      <NamedList
        noun="toolset"
        query={query}
        entriesOf={({ toolsets }) =>
          toolsets.map(({ name, version, definition }) => ({
            name,
            href: paths.toolset(name),
            description: definition.description,
            cells: [version, countOf(definition.tools.length, "tool")],
          }))
        }
        empty={
          <EmptyState icon={Boxes} title="No toolsets yet">
            A toolset gives an agent just the tools for one task, from any servers, as one manifest.
          </EmptyState>
        }
      />
    </Page>
  );
}
