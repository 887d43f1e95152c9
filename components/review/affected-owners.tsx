"use client";

import { Braces, CircleCheck, Clock, Server } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { VerdictBadge } from "@/components/contract/verdict-badge";
import { paths } from "@/components/shell/paths";
import { Status } from "@/components/ui/badge";
import { Revealed } from "@/components/ui/plain-text";
import { Name, Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import type { ChangeItem } from "@/lib/api/operations/change-shapes";
import { subjectKey, subjectOfKey } from "@/lib/engine/contract/subject";
import { worstVerdict } from "@/lib/engine/diff/types";
import { listOf } from "@/lib/engine/text/phrases";
import { hasEnded } from "./looks";
import { useReview } from "./review-state";

/** The server or type whose owners answer for an item. Toolsets have none, nor have some types. */
function ownedKeyOf({ kind, server, name, owners }: ChangeItem): string | undefined {
  if (kind === "toolset" || (kind === "type" && owners.length === 0)) return undefined;
  return subjectKey({
    kind: kind === "tool" || kind === "server" ? "server" : "type",
    name: server ?? name,
  });
}

export function AffectedOwners(): ReactNode {
  const { items } = useReview().change;
  const keys = [...new Set(items.flatMap((item) => ownedKeyOf(item) ?? []))];
  // With one server and nobody in particular to ask, the diff below says all there is.
  if (keys.length < 2 && items.every(({ owners }) => owners.length === 0)) return null;
  return (
    <Section title="Affected tools and owners">
      <Card>
        <ShowMore items={keys} first={8}>
          {(shown) =>
            shown.map((key) => (
              <OwnedRow
                key={key}
                ownedKey={key}
                items={items.filter((item) => ownedKeyOf(item) === key)}
              />
            ))
          }
        </ShowMore>
      </Card>
    </Section>
  );
}

function OwnedRow({ ownedKey, items }: { ownedKey: string; items: ChangeItem[] }): ReactNode {
  const { change } = useReview();
  const { kind, name } = subjectOfKey(ownedKey);
  const Icon = kind === "server" ? Server : Braces;
  const tools = items.filter((item) => item.kind === "tool").map((item) => item.name);
  const owners = items[0]?.owners ?? [];
  const approvers = change.requiredOwners.find(({ keys }) => keys.includes(ownedKey))?.approvedBy;
  return (
    <Row className="flex-wrap px-3!">
      <span className="flex min-w-0 flex-1 basis-56 items-center gap-2">
        <Icon className="size-3.5 shrink-0 text-faint" />
        <Link
          href={kind === "server" ? paths.server(name) : paths.type(name)}
          prefetch={false}
          className="flex max-w-1/2 shrink-0 py-1 hover:underline"
        >
          <Name>{name}</Name>
        </Link>
        <span className="truncate text-faint text-xs">
          <Revealed>{listOf(tools, "and", 2)}</Revealed>
        </span>
      </span>
      <span className="max-w-48 truncate text-muted text-xs">
        <Revealed>{listOf(owners, "or", 2) || "No owners"}</Revealed>
      </span>
      {approvers && approvers.length > 0 && (
        <Status tone="success" icon={CircleCheck} label="Approved" className="w-20 text-xs" />
      )}
      {approvers?.length === 0 && !hasEnded(change) && (
        <Status tone="warning" icon={Clock} label="Awaited" className="w-20 text-xs" />
      )}
      <VerdictBadge verdict={worstVerdict(items.map(({ verdict }) => verdict))} className="w-20" />
    </Row>
  );
}
