import clsx from "clsx";
import { CircleCheck, CircleX, Info, TriangleAlert, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Sentence } from "@/components/contract/sentence";
import { Status, type StatusLook, TONE_TEXT } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Segmented } from "@/components/ui/tabs";
import type { LintSeverity } from "@/lib/engine/lint/types";
import { useDesigner } from "./designer-context";
import type { Problem } from "./problems";

export const SEVERITY_LOOKS: Record<LintSeverity, StatusLook> = {
  error: { tone: "danger", icon: CircleX, label: "Error" },
  warning: { tone: "warning", icon: TriangleAlert, label: "Warning" },
  info: { tone: "neutral", icon: Info, label: "Hint" },
};

const PAGE_SIZE = 30;

export function ProblemsPanel(): ReactNode {
  const { problems, verification, isLinting } = useDesigner().analysis;
  const [group, setGroup] = useState<Problem["group"] | "all">("all");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const invalidCount = problems.filter((problem) => problem.group === "validity").length;
  const shown = problems.filter((problem) => group === "all" || problem.group === group);
  const choices = [
    { value: "all", label: "All" },
    { value: "validity", label: "Validity", count: invalidCount },
    { value: "style", label: "Style", count: problems.length - invalidCount },
  ] as const;

  return (
    <section aria-label="Problems" aria-busy={isLinting} className="flex h-full flex-col">
      <div className="flex h-9 shrink-0 items-center gap-3 px-3">
        <h2 className="font-medium">Problems</h2>
        <Segmented label="Kind of problem" choices={choices} value={group} onChange={setGroup} />
        <span className="ml-auto flex text-xs">
          {invalidCount > 0 ? (
            <Status tone="danger" icon={CircleX} label="Cannot be published" />
          ) : (
            verification.output && <Status tone="success" icon={CircleCheck} label="Valid" />
          )}
        </span>
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto pb-1">
        <ul>
          {shown.slice(0, limit).map((problem, index) => (
            <ProblemRow key={index} problem={problem} />
          ))}
        </ul>
        {shown.length > limit && (
          <Button variant="ghost" size="sm" className="ml-2" onClick={() => setLimit(limit * 4)}>
            Show more
          </Button>
        )}
        {shown.length === 0 && (
          <p className="px-3 py-1 text-faint">{isLinting ? "Checking…" : "Nothing to mend."}</p>
        )}
      </div>
    </section>
  );
}

export function ProblemRow({ problem }: { problem: Problem }): ReactNode {
  const { reveal } = useDesigner();
  const { icon: Icon, tone, label } = SEVERITY_LOOKS[problem.severity];
  const { fix } = problem;
  return (
    <li className="flex items-start gap-2 pr-2 hover:bg-sunken">
      <button
        type="button"
        data-row
        onClick={() => reveal(problem.at)}
        className="flex min-w-0 flex-1 items-start gap-2 py-1 pl-3 text-left -outline-offset-2"
      >
        <Icon
          role="img"
          aria-label={label}
          className={clsx("mt-0.75 size-3.5 shrink-0", TONE_TEXT[tone])}
        />
        <span className="min-w-0">
          <Sentence>{problem.message}</Sentence>{" "}
          <span className="whitespace-nowrap text-faint text-xs">{problem.code}</span>
        </span>
      </button>
      {fix && (
        <Button
          variant="ghost"
          size="sm"
          icon={Wrench}
          title={fix.title}
          className="max-w-[40%] text-accent!"
          onClick={fix.apply}
        >
          <span className="truncate">{fix.title.replaceAll("`", "")}</span>
        </Button>
      )}
    </li>
  );
}
