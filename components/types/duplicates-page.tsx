"use client";

import { CopyCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { Sentence } from "@/components/contract/sentence";
import { SubjectName } from "@/components/contract/subject-name";
import { useShowChange } from "@/components/proposal/use-open-change";
import { ServerFilter } from "@/components/shell/list-controls";
import { Page } from "@/components/shell/page";
import { PagedList, usePaging } from "@/components/shell/paged-list";
import { paths } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { useUrlValue } from "@/components/shell/url-state";
import { Badge } from "@/components/ui/badge";
import { DialogButton } from "@/components/ui/dialog-button";
import { Disclosure } from "@/components/ui/disclosure";
import { Field, Input } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Name } from "@/components/ui/row";
import { ShowMore } from "@/components/ui/show-more";
import { EmptyState } from "@/components/ui/states";
import {
  type DuplicateCluster,
  extractType,
  findDuplicates,
} from "@/lib/api/operations/shared-types";
import { countOf, excerptOf } from "@/lib/engine/text/phrases";

type Variant = DuplicateCluster["variants"][number];

export function DuplicatesPage(): ReactNode {
  const [server] = useUrlValue("server");
  const query = useOperation(findDuplicates, { server, ...usePaging() }, { staleTime: 60_000 });
  return (
    <Page title="Duplicates" parents={[{ label: "Shared types", href: "/types" }]} width="full">
      <p className="border-b px-4 py-3 text-muted">
        Shapes that tools repeat. Descriptions are ignored, and each use keeps its own. Extracting
        one opens a change request, whose diff proves that callers are unaffected.
      </p>
      <PagedList
        noun="shape"
        query={query}
        filters={<ServerFilter />}
        filterKeys={[]}
        empty={<EmptyState icon={CopyCheck} title="No shape is repeated" />}
      >
        {({ clusters }) => (
          <div className="divide-y divide-line/60">
            {clusters.map((cluster, index) => (
              <ClusterRow
                key={cluster.id}
                cluster={cluster}
                server={server}
                defaultOpen={index === 0}
              />
            ))}
          </div>
        )}
      </PagedList>
    </Page>
  );
}

function ClusterRow({
  cluster: { name, toolCount, variants },
  server,
  defaultOpen,
}: {
  cluster: DuplicateCluster;
  server?: string;
  defaultOpen: boolean;
}): ReactNode {
  const summary = (
    <span className="flex min-w-0 flex-1 items-center gap-3">
      <Name className="max-sm:flex-1 sm:w-56 sm:shrink-0">{name}</Name>
      <Name className="flex-1 font-normal text-faint max-sm:hidden">
        {excerptOf(variants[0]?.schema, 160)}
      </Name>
      {variants.length > 1 && <Badge tone="warning">{variants.length - 1} drifted</Badge>}
      <span className="w-20 shrink-0 text-right text-muted tabular-nums">
        {countOf(toolCount, "tool")}
      </span>
    </span>
  );
  return (
    <Disclosure summary={summary} defaultOpen={defaultOpen}>
      <div className="grid grid-cols-[repeat(auto-fit,minmax(15rem,1fr))] gap-3">
        {variants.map((variant) => (
          <VariantCard key={variant.id} variant={variant} name={name} server={server} />
        ))}
      </div>
    </Disclosure>
  );
}

interface VariantProps {
  variant: Variant;
  /** The name that is proposed for the type. */
  name: string;
  server?: string;
}

/** A tool may use a shape in several places. */
function toolsOf({ uses }: Variant): Variant["uses"] {
  return [...new Map(uses.map((use) => [`${use.server}/${use.tool}`, use])).values()];
}

function VariantCard(props: VariantProps): ReactNode {
  const { variant } = props;
  const mayWrite = useSession().can("changes:write");
  const tools = toolsOf(variant);
  return (
    <div className="flex min-w-0 flex-col gap-2 rounded-lg border p-3">
      <div className="flex min-h-7 items-center justify-between gap-2">
        <span className="font-medium">In {countOf(tools.length, "tool")}</span>
        {mayWrite && variant.uses.length > 1 && (
          <DialogButton dialog={(close) => <ExtractDialog {...props} onClose={close} />}>
            Extract type
          </DialogButton>
        )}
      </div>
      <JsonView value={variant.schema} maxLines={14} />
      {variant.differences.map((difference) => (
        <p key={difference} className="border-warning border-l-2 pl-2.5 text-muted">
          <Sentence>{difference}</Sentence>
        </p>
      ))}
      <div className="flex flex-col">
        <ShowMore items={tools} first={4}>
          {(shown) =>
            shown.map((use) => (
              <Link
                key={`${use.server}/${use.tool}`}
                href={paths.tool(use.server, use.tool)}
                prefetch={false}
                className="flex py-1 text-muted hover:underline"
              >
                <SubjectName subject={{ kind: "tool", server: use.server, name: use.tool }} />
              </Link>
            ))
          }
        </ShowMore>
      </div>
    </div>
  );
}

function ExtractDialog({
  variant,
  name,
  server,
  onClose,
}: VariantProps & { onClose: () => void }): ReactNode {
  const action = useAction(extractType, {
    inlineError: true,
    refresh: false,
    onSuccess: useShowChange(),
  });
  return (
    <ActionDialog
      title="Extract a shared type"
      description={`${countOf(toolsOf(variant).length, "tool")} will refer to it. Copies that differ are left alone.`}
      submitLabel="Open change request"
      action={action}
      onSubmit={({ text }) => action.mutate({ name: text("name"), variantId: variant.id, server })}
      onClose={onClose}
    >
      <Field label="Name">
        <Input name="name" defaultValue={name} required autoComplete="off" />
      </Field>
    </ActionDialog>
  );
}
