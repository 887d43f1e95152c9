"use client";

import dynamic from "next/dynamic";
import Link from "next/link";
import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { EFFECT_LOOKS } from "@/components/contract/effect";
import { FindingRows } from "@/components/contract/lint-findings";
import { PendingNotices, VersionNotice } from "@/components/contract/notices";
import { OwnerList } from "@/components/contract/owners";
import { SubjectHeading } from "@/components/contract/subject-heading";
import { VersionFacts } from "@/components/contract/version-facts";
import { VersionHistory } from "@/components/contract/version-history";
import { SubjectActions } from "@/components/proposal/subject-actions";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { usePathValue, useUrlChoice, useUrlValue } from "@/components/shell/url-state";
import { Badge, StatusBadge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Fact, WithFacts } from "@/components/ui/facts";
import { JsonView } from "@/components/ui/json-view";
import { Revealed } from "@/components/ui/plain-text";
import { Row } from "@/components/ui/row";
import { Card } from "@/components/ui/section";
import { Skeleton } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { getTool } from "@/lib/api/operations/catalogue";
import type { OutputOf } from "@/lib/api/operations/define";
import { effectOf } from "@/lib/engine/contract/effect";
import type { Subject } from "@/lib/engine/contract/subject";
import { ToolDocumentation } from "./documentation";
import { TryCall } from "./try-call";

// It brings every provider's export with it.
const ToolSnippets = dynamic(() => import("./snippets").then((module) => module.ToolSnippets), {
  loading: () => <Skeleton />,
});

type Tool = OutputOf<typeof getTool>;

export function ToolPage(): ReactNode {
  const server = usePathValue("server");
  const name = usePathValue("tool");
  const [version] = useUrlValue("version");
  const query = useOperation(getTool, { server, tool: name, version });
  const subject: Subject = { kind: "tool", server, name };
  const isCurrent = query.data && query.data.version === query.data.currentVersion;
  return (
    <Page
      title={name}
      parents={[
        { label: "Servers", href: "/servers" },
        { label: server, href: paths.server(server) },
      ]}
      actions={isCurrent && <SubjectActions subject={subject} baseline={query.data.baseline} />}
    >
      <Loaded query={query}>{(tool) => <ToolView tool={tool} subject={subject} />}</Loaded>
    </Page>
  );
}

function ToolView({ tool, subject }: { tool: Tool; subject: Subject }): ReactNode {
  const { contract, findings, history, server } = tool;
  const { annotations, deprecated } = contract;
  const environments = tool.served
    .filter(({ version }) => version !== null)
    .map(({ environment }) => environment);
  const tabs = [
    { value: "documentation", label: "Documentation" },
    { value: "try", label: "Try a call" },
    { value: "snippets", label: "Snippets" },
    { value: "lint", label: "Lint", count: findings.length },
    { value: "history", label: "History", count: history.length },
    { value: "source", label: "Source" },
  ] as const;
  const [tab, setTab] = useUrlChoice("tab", tabs);
  const effect = effectOf(contract);

  return (
    <WithFacts facts={<ToolFacts tool={tool} />}>
      <div className="flex flex-col gap-3">
        <SubjectHeading name={tool.name} description={contract.description}>
          {effect !== "undeclared" && <StatusBadge look={EFFECT_LOOKS[effect]} />}
          {annotations?.idempotentHint && <Badge>Idempotent</Badge>}
          {annotations?.openWorldHint && <Badge>Reaches outside</Badge>}
        </SubjectHeading>
        <VersionNotice
          subject={subject}
          version={tool.version}
          currentVersion={tool.currentVersion}
        />
        {deprecated && (
          <Callout tone="warning" title="Deprecated">
            <Revealed>
              {[
                deprecated.successor && `Use ${deprecated.successor} instead.`,
                deprecated.sunset && `It goes away on ${deprecated.sunset}.`,
              ]
                .filter(Boolean)
                .join(" ")}
            </Revealed>
          </Callout>
        )}
        <PendingNotices changes={tool.pendingChanges} />
      </div>
      <Tabs
        label="Tool"
        choices={tabs}
        value={tab}
        onChange={setTab}
        className="-mt-3"
        panelClassName="flex flex-col gap-8 pt-6"
      >
        {tab === "documentation" && (
          <ToolDocumentation contract={contract} shared={tool.shared.$defs} />
        )}
        {tab === "try" && (
          <TryCall
            server={server}
            contract={contract}
            shared={tool.shared.$defs}
            environments={environments}
          />
        )}
        {tab === "snippets" && (
          <ToolSnippets
            environment={environments.at(-1)}
            server={server}
            contract={contract}
            shared={tool.shared.$defs}
          />
        )}
        {tab === "lint" && (
          <Card>
            <FindingRows findings={findings} />
            <Row className="text-muted">
              Lint found {findings.length === 0 ? "nothing" : "this"} when the version was
              published. The editor checks afresh.
            </Row>
          </Card>
        )}
        {tab === "history" && <VersionHistory subject={subject} history={history} />}
        {tab === "source" && <JsonView value={contract} maxLines={400} />}
      </Tabs>
    </WithFacts>
  );
}

function ToolFacts({ tool }: { tool: Tool }): ReactNode {
  return (
    <>
      {tool.contract.title && (
        <Fact label="Title">
          <span>
            <Revealed>{tool.contract.title}</Revealed>
          </span>
        </Fact>
      )}
      <VersionFacts version={tool} />
      <Fact label="In service">
        {tool.served.map(({ environment, version }) => (
          <span key={environment}>
            {environment} <span className="text-faint tabular-nums">{version ?? "not served"}</span>
          </span>
        ))}
      </Fact>
      <Fact label="Owners">
        <OwnerList owners={tool.settings.owners} />
      </Fact>
      {tool.toolsets.length > 0 && (
        <Fact label="Toolsets">
          {tool.toolsets.map((name) => (
            <Link key={name} href={paths.toolset(name)} prefetch={false} className="link">
              {name}
            </Link>
          ))}
        </Fact>
      )}
    </>
  );
}
