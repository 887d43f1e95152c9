"use client";

import { CircleX, GitMergeConflict, Pencil } from "lucide-react";
import type { ReactNode } from "react";
import { Sentence } from "@/components/contract/sentence";
import { SubjectName } from "@/components/contract/subject-name";
import { editPathOf } from "@/components/shell/paths";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DialogButton } from "@/components/ui/dialog-button";
import { Revealed } from "@/components/ui/plain-text";
import { Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import type { ChangeItem } from "@/lib/api/operations/change-shapes";
import { countOf, listOf } from "@/lib/engine/text/phrases";
import { ConflictDialog } from "./conflict-dialog";
import { hasEnded } from "./looks";
import { useReview } from "./review-state";

/** Conflicts and failed checks, each beside the way to mend it. */
export function ItemProblems(): ReactNode {
  const { change } = useReview();
  if (hasEnded(change)) return null;
  const troubled = change.items.filter((item) => item.problemCount + item.conflicts.length > 0);
  const merged = change.items.filter((item) => item.baselineMoved && item.conflicts.length === 0);
  return (
    <>
      {merged.length > 0 && (
        <Callout tone="accent" title="The baseline moved, and the edits merged cleanly">
          <Revealed>
            {listOf(
              merged.map(({ name }) => name),
              "and",
              4,
            )}
          </Revealed>{" "}
          changed in another release after this request began. What you see includes both.
        </Callout>
      )}
      {troubled.length > 0 && (
        <Section title="To fix before publishing" count={troubled.length}>
          <Card>
            <ShowMore items={troubled} first={5}>
              {(shown) => shown.map((item) => <TroubledItem key={item.key} item={item} />)}
            </ShowMore>
          </Card>
        </Section>
      )}
    </>
  );
}

function TroubledItem({ item }: { item: ChangeItem }): ReactNode {
  const { number, viewer } = useReview().change;
  const { conflicts, problems, problemCount } = item;
  return (
    <Row className="items-start! py-2.5">
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <SubjectName subject={item} />
        {conflicts.length > 0 && (
          <p className="flex gap-1.5">
            <GitMergeConflict className="mt-0.75 size-3.5 shrink-0 text-danger" />
            <Sentence>{`A later release also changed ${listOf(
              conflicts.map((place) => (place ? `\`${place}\`` : "the whole of it")),
              "and",
              3,
            )}.`}</Sentence>
          </p>
        )}
        {problems.map(({ pointer, message }) => (
          <p key={pointer + message} className="flex gap-1.5">
            <CircleX className="mt-0.75 size-3.5 shrink-0 text-danger" />
            <Sentence>{message}</Sentence>
          </p>
        ))}
        {problemCount > problems.length && (
          <p className="pl-5 text-faint text-xs">
            and {countOf(problemCount - problems.length, "more problem")}
          </p>
        )}
      </div>
      {viewer.mayEdit &&
        (conflicts.length > 0 ? (
          <DialogButton dialog={(close) => <ConflictDialog item={item} onClose={close} />}>
            Resolve conflict
          </DialogButton>
        ) : (
          <ButtonLink size="sm" icon={Pencil} href={editPathOf(item, number)} prefetch={false}>
            Fix
          </ButtonLink>
        ))}
    </Row>
  );
}
