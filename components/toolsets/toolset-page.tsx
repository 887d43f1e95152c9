"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { PendingNotices } from "@/components/contract/notices";
import { SubjectHeading } from "@/components/contract/subject-heading";
import { SubjectName } from "@/components/contract/subject-name";
import { VersionHistory } from "@/components/contract/version-history";
import { ManifestTabs } from "@/components/manifest/manifest-tabs";
import { ServedBadges } from "@/components/manifest/served-badges";
import { SubjectActions } from "@/components/proposal/subject-actions";
import { ListBody } from "@/components/shell/list-controls";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { usePathValue } from "@/components/shell/url-state";
import { Badge } from "@/components/ui/badge";
import { Revealed } from "@/components/ui/plain-text";
import { RowDescription, RowLink } from "@/components/ui/row";
import { getToolset } from "@/lib/api/operations/toolsets";
import type { Subject } from "@/lib/engine/contract/subject";

export function ToolsetPage(): ReactNode {
  const name = usePathValue("name");
  const query = useOperation(getToolset, { name });
  const subject: Subject = { kind: "toolset", name };
  return (
    <Page
      title={name}
      parents={[{ label: "Toolsets", href: "/toolsets" }]}
      width="full"
      actions={query.data && <SubjectActions subject={subject} baseline={query.data.baseline} />}
    >
      <Loaded query={query}>
        {({ definition, environments, members, history, pendingChanges }) => (
          <>
            <div className="flex flex-col gap-2 px-4 pt-5 pb-3">
              <SubjectHeading name={name} description={definition.description}>
                <ServedBadges environments={environments} />
              </SubjectHeading>
              <PendingNotices changes={pendingChanges.slice(0, 1)} />
            </div>
            <ManifestTabs
              name={name}
              environments={environments}
              toolCount={members.length}
              tools={
                <ListBody>
                  {members.map(({ server, tool, as, version, description }) => (
                    <RowLink
                      key={`${server}/${tool} ${as}`}
                      href={paths.tool(server, tool)}
                      className="max-md:flex-wrap"
                    >
                      <SubjectName
                        subject={{ kind: "tool", server, name: tool }}
                        className="max-md:flex-1 md:w-72 md:shrink-0"
                      />
                      {as && (
                        <Badge tone="accent">
                          <Revealed>{`as ${as}`}</Revealed>
                        </Badge>
                      )}
                      <RowDescription>{description}</RowDescription>
                      {version ? (
                        <span className="text-faint text-xs tabular-nums">{version}</span>
                      ) : (
                        <Badge tone="warning">Rolled back</Badge>
                      )}
                    </RowLink>
                  ))}
                </ListBody>
              }
              last={{
                value: "history",
                label: "History",
                count: history.length,
                content: <VersionHistory subject={subject} history={history} />,
              }}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
