"use client";

import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { usePathValue, useUrlValue } from "@/components/shell/url-state";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { getDraft } from "@/lib/api/operations/changes";
import { getSharedDefinitions } from "@/lib/api/operations/shared-types";
import { subjectKey } from "@/lib/engine/contract/subject";
import { Designer } from "./designer";

/** The draft session keeps itself up to date, and must never start from a cached answer. */
const READ_ONCE = { gcTime: 0, staleTime: "static" } as const;

export function EditToolPage(): ReactNode {
  const server = usePathValue("server");
  const tool = usePathValue("tool");
  const change = Number(useUrlValue("change")[0]) || undefined;
  const key = subjectKey({ kind: "tool", server, name: tool });
  const draft = useOperation(getDraft, { key, change }, READ_ONCE);
  const shared = useOperation(getSharedDefinitions, {});

  const remote = draft.data;
  if (remote && (remote.published || remote.edit) && shared.data) {
    const props = { server, tool, change, remote, publishedShared: shared.data.$defs };
    return <Designer key={`${key} ${change}`} {...props} />;
  }
  const create = <ButtonLink href={paths.newTool(server)}>New contract</ButtonLink>;
  return (
    <Page title={tool} parents={[{ label: server, href: paths.server(server) }]} width="full">
      <Loaded query={draft}>
        {() => (
          <Loaded query={shared}>
            {() => (
              <EmptyState icon={SearchX} title="Not found" action={create}>
                No tool of this name is published here, and you have no draft of one.
              </EmptyState>
            )}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}
