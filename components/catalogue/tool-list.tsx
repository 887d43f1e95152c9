"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/components/api/use-operation";
import { EFFECT_LOOKS } from "@/components/contract/effect";
import { LintTally } from "@/components/contract/lint-findings";
import { ServerFilter, UrlFilter } from "@/components/shell/list-controls";
import { PagedList, usePaging } from "@/components/shell/paged-list";
import { paths } from "@/components/shell/paths";
import { UrlSearch, useUrlValue } from "@/components/shell/url-state";
import { Badge, Status } from "@/components/ui/badge";
import { Name, RowDescription, RowLink } from "@/components/ui/row";
import { EmptyState } from "@/components/ui/states";
import { searchTools, type ToolSummary } from "@/lib/api/operations/catalogue";
import { listTypes } from "@/lib/api/operations/shared-types";
import { LINT_SEVERITIES } from "@/lib/engine/lint/types";
import { AddToolButtons } from "./add-tool-buttons";

const FILTERS = ["q", "server", "type", "effect", "state"];
const EFFECTS = Object.entries(EFFECT_LOOKS).map(([value, { label }]) => ({ value, label }));
const STATES = [
  { value: "error", label: "Has lint errors" },
  { value: "warning", label: "Has lint warnings" },
  { value: "deprecated", label: "Deprecated" },
];

/** Published tools, of one server or of all, with their search and filters in the address. */
export function ToolList({ server }: { server?: string }): ReactNode {
  const [q] = useUrlValue("q");
  const [chosenServer] = useUrlValue("server");
  const [type] = useUrlValue("type");
  const [effect] = useUrlValue("effect");
  const [state] = useUrlValue("state");
  const types = useOperation(listTypes, {}).data?.types ?? [];
  const query = useOperation(
    searchTools,
    {
      q,
      server: server ?? chosenServer,
      type,
      effect: effect as ToolSummary["effect"] | undefined,
      lint: LINT_SEVERITIES.find((severity) => severity === state),
      deprecated: state === "deprecated" || undefined,
      ...usePaging(),
    },
    { placeholderData: keepPreviousData },
  );

  const filters = (
    <>
      <UrlSearch
        label="Search names, descriptions and parameters"
        className="grow basis-64 lg:max-w-sm"
      />
      {!server && <ServerFilter />}
      {types.length > 0 && (
        <UrlFilter name="type" label="Type" options={types.map(({ name }) => name)} />
      )}
      <UrlFilter name="effect" label="Effect" options={EFFECTS} />
      <UrlFilter name="state" label="State" options={STATES} />
    </>
  );
  return (
    <PagedList
      noun="tool"
      query={query}
      filters={filters}
      filterKeys={FILTERS}
      empty={<NoTools server={server} />}
    >
      {({ tools }) =>
        tools.map((tool) => (
          <ToolRow key={`${tool.server}/${tool.name}`} tool={tool} showsServer={!server} />
        ))
      }
    </PagedList>
  );
}

function ToolRow({ tool, showsServer }: { tool: ToolSummary; showsServer: boolean }): ReactNode {
  return (
    <RowLink href={paths.tool(tool.server, tool.name)} className="min-h-9! max-md:flex-wrap">
      <span className="flex min-w-0 items-center gap-2 max-md:flex-1 md:w-72 md:shrink-0 2xl:w-96">
        <Name>{tool.name}</Name>
        {tool.isDeprecated && <Badge tone="warning">Deprecated</Badge>}
      </span>
      <RowDescription>{tool.description}</RowDescription>
      <LintTally counts={tool.lint} className="w-16 max-lg:hidden" />
      <span className="w-24 shrink-0 text-xs max-lg:hidden">
        {tool.effect !== "undeclared" && (
          <Status {...EFFECT_LOOKS[tool.effect]} className="flex!" />
        )}
      </span>
      {showsServer && (
        <span title={tool.server} className="w-20 shrink-0 truncate text-muted text-xs xl:w-28">
          {tool.server}
        </span>
      )}
      <span className="w-10 shrink-0 text-right text-faint text-xs tabular-nums">
        {tool.version}
      </span>
    </RowLink>
  );
}

function NoTools({ server }: { server?: string }): ReactNode {
  return (
    <EmptyState
      icon={Wrench}
      title="No published tools yet"
      action={<AddToolButtons server={server} />}
    >
      Tools appear here once their change request is published.
    </EmptyState>
  );
}
