import clsx from "clsx";
import type { ReactNode } from "react";
import { VerdictBadge } from "@/components/contract/verdict-badge";
import { paths } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { Badge, Status, TONE_TEXT } from "@/components/ui/badge";
import { Revealed } from "@/components/ui/plain-text";
import { RowLink, RowText } from "@/components/ui/row";
import { Time } from "@/components/ui/time";
import type { ChangeSummary } from "@/lib/api/operations/change-shapes";
import { countOf, listOf } from "@/lib/engine/text/phrases";
import { CHECK_LOOKS, hasEnded, STATUS_LOOKS } from "./looks";

export function ChangeRequestRow({ change }: { change: ChangeSummary }): ReactNode {
  const { number, title, author, servers, approvals, checks, verdict } = change;
  const { icon: Icon, tone, label } = STATUS_LOOKS[change.status];
  const isActive = !hasEnded(change);
  const { mayPublishAlone } = useSession().me;
  const place = servers.length > 0 ? ` in ${listOf(servers, "and", 2)}` : "";
  const scope = change.itemCount > 0 ? ` · ${countOf(change.itemCount, "item")}${place}` : "";
  return (
    <RowLink href={paths.change(number)}>
      <Icon className={clsx("size-4 shrink-0", TONE_TEXT[tone])} />
      <RowText title={title}>
        <Revealed>{`#${number} · ${label} · ${author.name}${scope}`}</Revealed>
      </RowText>
      {change.waitsForMe && (
        <Badge tone="accent" className="max-md:hidden">
          Your review
        </Badge>
      )}
      {isActive && checks !== "passed" && (
        <Status
          {...CHECK_LOOKS[checks]}
          label={`Checks ${checks}`}
          className="text-xs max-md:hidden"
        />
      )}
      {isActive && !mayPublishAlone && (
        <span className="shrink-0 text-faint text-xs tabular-nums max-md:hidden">
          {approvals.given} of {countOf(approvals.required, "approval")}
        </span>
      )}
      <span className="flex shrink-0 sm:w-20">{verdict && <VerdictBadge verdict={verdict} />}</span>
      <Time
        at={change.updatedAt}
        className="w-20 shrink-0 text-right text-faint text-xs max-sm:hidden"
      />
    </RowLink>
  );
}
