import clsx from "clsx";
import {
  ChevronRight,
  CircleCheck,
  CircleDashed,
  CircleX,
  Code2,
  Plus,
  Trash2,
  X,
} from "lucide-react";
import type { ReactNode } from "react";
import { Sentence } from "@/components/contract/sentence";
import { ValueSelect } from "@/components/contract/value-inputs";
import type { ExampleVerdict } from "@/components/engine-worker/jobs/verify";
import { TONE_TEXT } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Revealed } from "@/components/ui/plain-text";
import type { PayloadSide } from "@/lib/engine/design/examples";
import { textOr, withKey } from "@/lib/engine/design/object-edits";
import { pathOfPointer } from "@/lib/engine/text/field-path";
import { useDesignerActions, useDocument } from "../designer-context";
import { NameInput } from "../form/name-input";
import { usePlace } from "../form/use-place";
import { Part, SMALL_SELECT } from "./panel";
import { NO_VIOLATIONS, PayloadEditor } from "./payload-editor";

const LOOKS = {
  passing: { icon: CircleCheck, tone: "success", label: "Passing" },
  failing: { icon: CircleX, tone: "danger", label: "Failing" },
  waiting: { icon: CircleDashed, tone: "neutral", label: "Not run" },
} as const;

interface ExampleProps {
  index: number;
  verdict: ExampleVerdict | undefined;
}

function expectationOf(failsAt: string | undefined): string {
  if (failsAt === undefined) return "Should pass";
  return failsAt === "" ? "Should fail as a whole" : `Should fail at ${pathOfPointer(failsAt)}`;
}

export function ExampleRow({
  index,
  verdict,
  isOpen,
  onToggle,
}: ExampleProps & { isOpen: boolean; onToggle: () => void }): ReactNode {
  const { object: example } = usePlace(`/examples/${index}`);
  const name = textOr(example.name);
  const {
    icon: Icon,
    tone,
    label,
  } = LOOKS[verdict ? (verdict.passed ? "passing" : "failing") : "waiting"];
  // An open example shows its violations in place. What remains to say is that none came.
  const showsMessage = verdict?.message && (!isOpen || example.failsAt !== undefined);
  return (
    <fieldset aria-label={name} className="min-w-0">
      <button
        type="button"
        data-row
        aria-expanded={isOpen}
        onClick={onToggle}
        className="flex w-full items-start gap-2 px-3 py-2 text-left -outline-offset-2 hover:bg-sunken"
      >
        <Icon
          role="img"
          aria-label={label}
          className={clsx("mt-0.75 size-3.5 shrink-0", TONE_TEXT[tone])}
        />
        <span className="min-w-0 flex-1">
          <span className="flex items-baseline gap-2">
            <span className="truncate font-medium">
              <Revealed>{name}</Revealed>
            </span>
            {typeof example.failsAt === "string" && (
              <span className="ml-auto shrink-0 text-faint text-xs">Should fail</span>
            )}
          </span>
          {showsMessage && (
            <span className="line-clamp-3 text-danger text-xs leading-5">
              <Sentence>{verdict.message ?? ""}</Sentence>
            </span>
          )}
        </span>
        <ChevronRight
          className={clsx("mt-0.75 size-3.5 shrink-0 text-faint", isOpen && "rotate-90")}
        />
      </button>
      {isOpen && <ExampleDetails index={index} verdict={verdict} />}
    </fieldset>
  );
}

function ExampleDetails({ index, verdict }: ExampleProps): ReactNode {
  const hasOutputSchema = useDocument(({ outputSchema }) => outputSchema !== undefined);
  const { reveal } = useDesignerActions();
  const pointer = `/examples/${index}`;
  const { object: example, set, update } = usePlace(pointer);
  const failsAt = typeof example.failsAt === "string" ? example.failsAt : undefined;
  const places = new Set([
    undefined,
    failsAt,
    ...(verdict?.violations ?? []).map((violation) => violation.pointer),
  ]);
  const hasBoth = example.arguments !== undefined && example.result !== undefined;

  const payload = (side: PayloadSide, title: string): ReactNode => {
    const value = example[side];
    const write = (next: typeof value): void => update((present) => withKey(present, side, next));
    if (value === undefined) {
      const isOffered = side === "arguments" || hasOutputSchema;
      return (
        isOffered && (
          <Button
            size="sm"
            variant="ghost"
            icon={Plus}
            className="self-start"
            onClick={() => write({})}
          >
            Add {side}
          </Button>
        )
      );
    }
    return (
      <Part
        title={title}
        controls={
          hasBoth && (
            <IconButton icon={X} label={`Remove the ${side}`} onClick={() => write(undefined)} />
          )
        }
      >
        <PayloadEditor
          label={`Example ${side}`}
          value={value}
          onChange={write}
          violations={verdict?.side === side ? verdict.violations : NO_VIOLATIONS}
          isExpected={verdict?.passed}
        />
      </Part>
    );
  };

  return (
    <div className="flex flex-col gap-1.5 border-t bg-sunken px-3 pt-2.5 pb-3">
      <div className="flex items-center gap-1.5">
        <NameInput
          label="Example name"
          name={textOr(example.name)}
          onRename={(name) => update((present) => ({ ...present, name }))}
          className="flex-1 border-line-strong! bg-surface px-2.5! font-normal font-sans!"
        />
        <ValueSelect
          aria-label="Expected outcome"
          className={clsx("max-w-52", SMALL_SELECT)}
          value={failsAt}
          options={[...places].map((place) => ({ value: place, label: expectationOf(place) }))}
          onChange={(place) => update((present) => withKey(present, "failsAt", place))}
        />
        <span className="flex">
          <IconButton icon={Code2} label="Show in code" onClick={() => reveal(`${pointer}/name`)} />
          <IconButton icon={Trash2} label="Remove example" onClick={() => set(undefined)} />
        </span>
      </div>
      {payload("arguments", "Arguments")}
      {payload("result", "Result")}
    </div>
  );
}
