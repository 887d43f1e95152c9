import clsx from "clsx";
import { CircleCheck, CircleSlash, CircleX, RotateCcw, SendHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { Sentence } from "@/components/contract/sentence";
import type { Replay } from "@/components/engine-worker/jobs/simulate";
import type { ContractInput } from "@/components/engine-worker/jobs/verify";
import { useEngineJob } from "@/components/engine-worker/use-engine-job";
import { Status, type StatusLook } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/section";
import type { JsonObject } from "@/lib/engine/json/value";
import { countOf } from "@/lib/engine/text/phrases";
import { DEFAULT_MAX_REPAIRS, repairsLeft } from "@/lib/repair/budget";

interface RepairStepsProps {
  input: ContractInput;
  calls: JsonObject[];
  onSend: () => void;
  onReplay: (call: JsonObject) => void;
  onRestart: () => void;
  /** Further buttons. */
  children: ReactNode;
}

/** Where the loop stands. It is over unless it has sent every call and waits for another. */
function standingOf(
  { outcome, question, refusals }: Replay,
  callCount: number,
): { isOver: boolean; text: string } {
  const repairs = refusals.length - 1;
  switch (outcome) {
    case "succeeded":
      return {
        isOver: true,
        text:
          repairs === 0
            ? "Passed at the first try."
            : `Passed after ${countOf(repairs, "repair")}.`,
      };
    case "repeated-arguments":
      return { isOver: true, text: "Stopped: the same arguments again would get the same answer." };
    case "budget-spent":
      return { isOver: true, text: "Stopped: the repair budget is spent." };
    case "not-repairable":
      return { isOver: true, text: "Stopped: no change to the arguments can help." };
    case "needs-user":
      return refusals.length < callCount
        ? { isOver: true, text: `Stopped to ask the user: “${question}”` }
        : {
            isOver: false,
            text: `The agent must ask the user: “${question}” Put in their answer, and send the repair.`,
          };
    case "gave-up":
      return {
        isOver: false,
        text: "Edit the arguments as the model would, and send the repair. The same arguments again stop the loop.",
      };
  }
}

function lookOf(reasons: string[] | undefined): StatusLook {
  if (!reasons) return { tone: "neutral", icon: CircleSlash, label: "Not sent" };
  return reasons.length > 0
    ? { tone: "danger", icon: CircleX, label: "Refused" }
    : { tone: "success", icon: CircleCheck, label: "Passed" };
}

/** The calls so far, each of which can be loaded again, and the button that sends the next. */
export function RepairSteps({
  input,
  calls,
  onSend,
  onReplay,
  onRestart,
  children,
}: RepairStepsProps): ReactNode {
  const job = useEngineJob("simulate", calls.length > 0 ? { ...input, calls } : undefined);
  const sent = calls.length > 0 ? (job.input?.calls ?? []) : [];
  const replay = sent[0] === calls[0] && calls.length > 0 ? job.output : undefined;
  const standing = replay && standingOf(replay, sent.length);
  return (
    <>
      <div className="-mt-2 flex flex-wrap items-center gap-1.5">
        {standing?.isOver ? (
          <Button size="sm" icon={RotateCcw} onClick={onRestart}>
            Start again
          </Button>
        ) : (
          <Button
            size="sm"
            variant="primary"
            icon={SendHorizontal}
            onClick={() => (calls.length === 0 || job.isCurrent) && onSend()}
          >
            {calls.length === 0 ? "Send call" : "Send repair"}
          </Button>
        )}
        {children}
        <Budget left={repairsLeft(replay?.refusals.length ?? 0)} />
      </div>
      {replay && (
        <Card role="group" aria-label="Calls">
          {sent.map((call, index) => (
            <button
              key={index}
              type="button"
              data-row
              title="Load these arguments"
              onClick={() => onReplay(call)}
              className="flex h-8 w-full items-center gap-2 px-3 text-left text-xs -outline-offset-2 hover:bg-sunken"
            >
              <span className="w-14 shrink-0 font-medium">
                {index === 0 ? "Call" : `Repair ${index}`}
              </span>
              <Status {...lookOf(replay.refusals[index])} className="w-19" />
              <span className="truncate text-faint">
                <Sentence>{replay.refusals[index]?.join(" ") ?? ""}</Sentence>
              </span>
            </button>
          ))}
          <p
            role="status"
            className={clsx(
              "bg-sunken px-3 py-2 text-xs",
              standing?.isOver ? "font-medium" : "text-muted",
            )}
          >
            <Sentence>{standing?.text ?? ""}</Sentence>
          </p>
        </Card>
      )}
    </>
  );
}

function Budget({ left }: { left: number }): ReactNode {
  return (
    <span className="ml-auto flex items-center gap-1 text-muted text-xs">
      {Array.from({ length: DEFAULT_MAX_REPAIRS }, (_, index) => (
        <span
          key={index}
          className={clsx("h-1.5 w-3 rounded-full", index < left ? "bg-accent" : "bg-line-strong")}
        />
      ))}
      <span className="ml-1">{countOf(left, "repair")} left</span>
    </span>
  );
}
