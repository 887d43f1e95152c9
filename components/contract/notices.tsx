import type { ReactNode } from "react";
import { pathOfSubject, paths } from "@/components/shell/paths";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Revealed } from "@/components/ui/plain-text";
import type { PendingChange } from "@/lib/api/operations/registry-shapes";
import type { Subject } from "@/lib/engine/contract/subject";

const MOST_PENDING = 3;

export function PendingNotices({ changes }: { changes: PendingChange[] }): ReactNode {
  return changes.slice(0, MOST_PENDING).map(({ number, title, author, isDraft }) => (
    <Callout
      key={number}
      tone="accent"
      action={
        <ButtonLink size="sm" href={paths.change(number)} prefetch={false}>
          See #{number}
        </ButtonLink>
      }
    >
      <Revealed>{`${author.name} ${isDraft ? "is drafting" : "proposes"} a change: ${title}`}</Revealed>
    </Callout>
  ));
}

/** Says so when the version on screen is not the one in service. */
export function VersionNotice(props: {
  subject: Subject;
  version: string;
  currentVersion: string | null;
}): ReactNode {
  if (props.currentVersion === props.version) return null;
  if (props.currentVersion === null) {
    return (
      <Callout tone="warning">
        This has been removed. You are reading version {props.version}.
      </Callout>
    );
  }
  const current = (
    <ButtonLink size="sm" href={pathOfSubject(props.subject)}>
      See {props.currentVersion}
    </ButtonLink>
  );
  return (
    <Callout tone="warning" action={current}>
      You are reading version {props.version}, which is not the current one.
    </Callout>
  );
}
