import clsx from "clsx";
import { ArrowUpFromLine, Layers, Rocket, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { paths } from "@/components/shell/paths";
import { Badge, type StatusLook, TONE_TEXT } from "@/components/ui/badge";
import { Revealed } from "@/components/ui/plain-text";
import { RowLink, RowText } from "@/components/ui/row";
import { Time } from "@/components/ui/time";
import type { ReleaseSummary } from "@/lib/api/operations/releases";
import { listOf } from "@/lib/engine/text/phrases";

export const RELEASE_LOOKS: Record<ReleaseSummary["kind"], StatusLook> = {
  publish: { tone: "success", icon: Rocket, label: "Published" },
  promote: { tone: "accent", icon: ArrowUpFromLine, label: "Promoted" },
  rollback: { tone: "warning", icon: Undo2, label: "Rolled back" },
  stage: { tone: "neutral", icon: Layers, label: "Staged" },
};

export function approvalOf({
  approvers,
  publishedAlone,
}: Pick<ReleaseSummary, "approvers" | "publishedAlone">): string {
  return publishedAlone ? "Nobody: published alone" : listOf(approvers.map(({ name }) => name));
}

export function ReleaseRow({ release }: { release: ReleaseSummary }): ReactNode {
  const { icon: Icon, tone, label } = RELEASE_LOOKS[release.kind];
  const facts = [
    `Release ${release.number}`,
    `${label} by ${release.actor.name}`,
    listOf(release.manifests, "and", 3),
  ];
  return (
    <RowLink href={paths.release(release.number)}>
      <Icon className={clsx("size-4 shrink-0", TONE_TEXT[tone])} />
      <RowText title={release.title}>
        <Revealed>{facts.filter(Boolean).join(" · ")}</Revealed>
      </RowText>
      <Badge>{release.environment}</Badge>
      <Time
        at={release.createdAt}
        className="w-20 shrink-0 text-right text-faint text-xs max-sm:hidden"
      />
    </RowLink>
  );
}
