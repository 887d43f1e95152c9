import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { Revealed } from "@/components/ui/plain-text";
import { ShowMore } from "@/components/ui/show-more";
import type { Change, WordRun } from "@/lib/engine/diff/types";
import { getAtPointer } from "@/lib/engine/json/pointer";
import { BadgedSentence } from "./badged-sentence";
import { Sentence } from "./sentence";
import { VERDICT_LOOKS } from "./verdict-badge";

interface ChangeRowProps {
  change: Change;
  defaultOpen?: boolean;
  /** Shown under the details, such as a button that keeps the witness. */
  children?: ReactNode;
}

/** One sentence about one change, opening to its evidence. */
export function ChangeRow({ change, defaultOpen, children }: ChangeRowProps): ReactNode {
  return (
    <Disclosure
      defaultOpen={defaultOpen}
      summary={<BadgedSentence look={VERDICT_LOOKS[change.severity]} message={change.message} />}
    >
      <ChangeEvidence change={change} />
      {children}
    </Disclosure>
  );
}

/** `children` are buttons, set beside the change's place. */
export function ChangeEvidence({
  change,
  children,
}: {
  change: Change;
  children?: ReactNode;
}): ReactNode {
  const { refusal, witnessPointer } = change;
  // A refusal of the whole payload, or of a missing field, has no line of its own, and reads better underneath.
  const isMarked =
    witnessPointer !== undefined &&
    getAtPointer(change.witness, witnessPointer) !== undefined &&
    witnessPointer !== "";
  const place = change.sharedType
    ? `${change.sharedType.name}${change.sharedType.pointer}`
    : change.pointer;
  return (
    <>
      {change.words && <WordDiff words={change.words} />}
      {change.witness !== undefined && (
        <figure className="flex flex-col gap-1.5">
          <figcaption className="font-medium text-muted text-xs">{captionOf(change)}</figcaption>
          <JsonView
            value={change.witness}
            maxLines={24}
            marks={isMarked ? [{ pointer: witnessPointer, message: refusal }] : []}
          />
        </figure>
      )}
      {refusal && !isMarked && (
        <p className="border-danger border-l-2 pl-2.5 text-muted">
          <Sentence>{refusal}</Sentence>
        </p>
      )}
      <div className="flex flex-wrap items-center">
        <p className="wrap-anywhere grow font-mono text-faint text-xs">
          <Revealed>{place}</Revealed>
        </p>
        {children}
      </div>
    </>
  );
}

function captionOf({ side, refusal }: Change): string {
  // Nothing refuses a field that was removed from an open object. The witness only shows it in use.
  if (side === "output")
    return refusal ? "A result that readers do not expect" : "A result that has it";
  if (side === "input")
    return refusal ? "A call that passed, and now fails" : "A call that uses it";
  return "A value that shows it";
}

const WORD_STYLES = {
  added: { Tag: "ins", className: "rounded-sm bg-success-soft text-success no-underline" },
  removed: { Tag: "del", className: "rounded-sm bg-danger-soft text-danger" },
  same: { Tag: "span", className: undefined },
} as const;

function WordDiff({ words }: { words: WordRun[] }): ReactNode {
  return (
    <p className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-sunken px-3 py-2">
      {words.map(({ kind, text }, index) => {
        const { Tag, className } = WORD_STYLES[kind];
        return (
          <Tag key={index} className={className}>
            <Revealed>{text}</Revealed>
          </Tag>
        );
      })}
    </p>
  );
}

export function changeKey({ id, pointer, side, message }: Change): string {
  return [id, pointer, side, message].join(" ");
}

/** Rows for a card, as the engine orders them: worst first. */
export function ChangeRows({
  changes,
  opensFirst = false,
}: {
  changes: Change[];
  opensFirst?: boolean;
}): ReactNode {
  return (
    <ShowMore items={changes}>
      {(shown) =>
        shown.map((change, index) => (
          <ChangeRow
            key={changeKey(change)}
            change={change}
            defaultOpen={opensFirst && index === 0}
          />
        ))
      }
    </ShowMore>
  );
}
