import clsx from "clsx";
import { Code2, Equal, FileDiff, Sprout } from "lucide-react";
import type { ReactNode } from "react";
import { ChangeRow } from "@/components/contract/change-row";
import { VERDICT_LOOKS, VerdictBadge } from "@/components/contract/verdict-badge";
import { JsonDiff } from "@/components/monaco/json-diff";
import { TONE_FILL, TONE_TEXT } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { EmptyState } from "@/components/ui/states";
import { formatDocument } from "@/lib/engine/design/document-text";
import { nextVersion } from "@/lib/engine/diff/semver";
import type { Change, Verdict } from "@/lib/engine/diff/types";
import { type Analysis, useDesignerActions } from "../designer-context";
import type { Draft } from "../draft/use-draft";
import { Panel, Unanswered } from "./panel";

const MEANINGS: Record<Exclude<Verdict, "same">, string> = {
  safe: "Proved: whatever worked still does.",
  review: "Nothing is refused that was not, but models may act differently.",
  unknown: "It could not be proved safe. Publishing needs a reason.",
  breaking: "Something that works today would fail. Publishing needs a reason.",
};

/** The tab's label carries the verdict, so that it is in view whichever tab is open. */
export function ChangesLabel({ diff: { output, isCurrent } }: Pick<Analysis, "diff">): ReactNode {
  return (
    <>
      Changes
      {output && output.verdict !== "same" && (
        <VerdictBadge verdict={output.verdict} className={clsx(!isCurrent && "grayscale")} />
      )}
    </>
  );
}

interface ChangesPanelProps extends Pick<Analysis, "diff"> {
  draft: Draft;
  /** Further buttons for one change. */
  actionsFor?: (change: Change) => ReactNode;
}

export function ChangesPanel({ draft, diff, actionsFor }: ChangesPanelProps): ReactNode {
  const { reveal } = useDesignerActions();
  const { published } = draft.state.remote;
  if (!published) {
    return (
      <EmptyState icon={Sprout} title="Nothing to break yet">
        This has never been published. It will start as version 1.0.0.
      </EmptyState>
    );
  }
  if (!diff.output) {
    return (
      <Panel>
        <Unanswered error={diff.error} />
      </Panel>
    );
  }
  const { verdict, changes } = diff.output;
  if (verdict === "same") {
    return (
      <EmptyState icon={Equal} title={`Same as version ${published.version}`}>
        As you edit, each change shows here, with a payload for any that breaks.
      </EmptyState>
    );
  }

  const { icon: Icon, tone, label } = VERDICT_LOOKS[verdict];
  return (
    <Panel>
      <div
        role="status"
        aria-label="Verdict"
        aria-busy={!diff.isCurrent}
        className={clsx("flex items-start gap-2.5 rounded-lg px-3 py-2.5", TONE_FILL[tone])}
      >
        <Icon className={clsx("mt-0.5 size-4 shrink-0", TONE_TEXT[tone])} />
        <div className="min-w-0 flex-1">
          <p className="flex justify-between gap-2 font-medium">
            {label}
            <span className="font-mono font-normal text-muted text-xs leading-5">
              {published.version} → {nextVersion(published.version, verdict)}
            </span>
          </p>
          <p className="text-muted">{MEANINGS[verdict]}</p>
        </div>
      </div>
      <Card>
        <ShowMore items={changes}>
          {(shown) =>
            shown.map((change, index) => (
              <ChangeRow
                key={`${index} ${change.id} ${change.pointer}`}
                change={change}
                defaultOpen={index === 0}
              >
                <div className="flex flex-wrap gap-1.5">
                  {actionsFor?.(change)}
                  <Button
                    size="sm"
                    variant="ghost"
                    icon={Code2}
                    onClick={() => reveal(change.pointer)}
                  >
                    Show in code
                  </Button>
                </div>
              </ChangeRow>
            ))
          }
        </ShowMore>
      </Card>
      <DialogButton
        icon={FileDiff}
        className="self-start"
        dialog={(close) => (
          <Dialog wide title={`Against version ${published.version}`} onClose={close}>
            <div className="overflow-clip rounded-md border">
              <JsonDiff
                before={formatDocument(published.document)}
                after={formatDocument(draft.document)}
                label="The draft"
                layout="unified"
              />
            </div>
          </Dialog>
        )}
      >
        Compare the JSON
      </DialogButton>
    </Panel>
  );
}
