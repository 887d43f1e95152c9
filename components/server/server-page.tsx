"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { AddToolButtons } from "@/components/catalogue/add-tool-buttons";
import { ToolList } from "@/components/catalogue/tool-list";
import { PendingNotices } from "@/components/contract/notices";
import { SubjectHeading } from "@/components/contract/subject-heading";
import { ServerDrift } from "@/components/drift/server-drift";
import { ManifestTabs } from "@/components/manifest/manifest-tabs";
import { ServedBadges } from "@/components/manifest/served-badges";
import { SubjectActions } from "@/components/proposal/subject-actions";
import { Page } from "@/components/shell/page";
import { usePathValue } from "@/components/shell/url-state";
import { Revealed } from "@/components/ui/plain-text";
import { getServer } from "@/lib/api/operations/catalogue";
import { listOf } from "@/lib/engine/text/phrases";

export function ServerPage(): ReactNode {
  const name = usePathValue("server");
  const query = useOperation(getServer, { server: name });
  return (
    <Page
      title={name}
      parents={[{ label: "Servers", href: "/servers" }]}
      width="full"
      actions={
        query.data && (
          <SubjectActions subject={{ kind: "server", name }} baseline={query.data.baseline}>
            <AddToolButtons server={name} />
          </SubjectActions>
        )
      }
    >
      <Loaded query={query}>
        {({ settings, environments, toolCount, pendingChanges }) => (
          <>
            <div className="flex flex-col gap-2 px-4 pt-5 pb-3">
              <SubjectHeading name={name} description={settings.description}>
                <ServedBadges environments={environments} />
              </SubjectHeading>
              <p className="text-faint text-xs">
                <Revealed>
                  {settings.owners?.length ? `Owned by ${listOf(settings.owners)}` : "No owners"}
                </Revealed>{" "}
                · {settings.trustBoundary ?? "no trust boundary declared"}
              </p>
              <PendingNotices changes={pendingChanges.slice(0, 1)} />
            </div>
            <ManifestTabs
              name={name}
              environments={environments}
              toolCount={toolCount}
              tools={<ToolList server={name} />}
              last={{
                value: "drift",
                label: "Drift",
                content: (
                  <ServerDrift server={name} environments={environments} urls={settings.urls} />
                ),
              }}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
