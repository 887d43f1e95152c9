import clsx from "clsx";
import { Wrench } from "lucide-react";
import { memo, type ReactNode } from "react";
import { LINT_LOOKS } from "@/components/contract/lint-findings";
import { TONE_TEXT } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { isWithinPointer } from "@/lib/engine/json/pointer";
import { useDesignerActions, useProblems } from "./designer-context";
import { PlacedSentence } from "./placed-sentence";
import type { Problem } from "./problems";
import { SuppressButton } from "./suppress-button";

export function ProblemList({
  problems,
  className,
}: {
  problems: Problem[];
  className?: string;
}): ReactNode {
  return (
    <ul className={className}>
      {problems.map((problem, index) => (
        // Counted from the end, so that a new error at the top leaves the findings' rows alone.
        <ProblemRow key={problems.length - index} problem={problem} />
      ))}
    </ul>
  );
}

const ProblemRow = memo(function ProblemRow({ problem }: { problem: Problem }): ReactNode {
  const { reveal } = useDesignerActions();
  const { fix } = problem;
  return (
    <li className="flex items-start gap-1 pr-1.5 text-xs leading-5 hover:bg-sunken">
      <button
        type="button"
        data-row
        onClick={() => reveal(problem.at)}
        className="flex min-w-0 flex-1 items-start gap-2 py-1 pl-3 text-left -outline-offset-2"
      >
        <SeverityIcon problem={problem} className="mt-0.75" />
        <span className="min-w-0">
          <PlacedSentence at={String(problem.at)}>{problem.message}</PlacedSentence>{" "}
          <span className="whitespace-nowrap text-faint">{problem.code}</span>
        </span>
      </button>
      {fix && (
        <Button
          variant="ghost"
          size="sm"
          icon={Wrench}
          title={fix.title}
          className="max-w-[35%] text-accent! [&>svg]:shrink-0"
          onClick={fix.apply}
        >
          <span className="truncate">{fix.title}</span>
        </Button>
      )}
      {problem.code && !problem.aboutServer && (
        <SuppressButton rule={problem.code} pointer={String(problem.at)} />
      )}
    </li>
  );
});

function SeverityIcon({ problem, className }: { problem: Problem; className?: string }): ReactNode {
  const { icon: Icon, tone, label } = LINT_LOOKS[problem.severity];
  return (
    <Icon
      role="img"
      aria-label={label}
      className={clsx("size-3.5 shrink-0", TONE_TEXT[tone], className)}
    />
  );
}

/** The problems of one place and of its keywords, beside the controls that edit it. */
export function ProblemsAt({
  pointer,
  className,
}: {
  pointer: string;
  className?: string;
}): ReactNode {
  const problems = useProblems().filter(
    // A malformed keyword is reported by its own control.
    ({ at, group }) =>
      at === pointer || (group === "style" && String(at).replace(/\/[^/]*$/, "") === pointer),
  );
  if (problems.length === 0) return null;
  return (
    <div className={className}>
      <ProblemList
        problems={problems}
        className="overflow-clip rounded-md border bg-surface py-0.5"
      />
    </div>
  );
}

/** Marks a closed row that has an error or a warning somewhere inside. */
export function WorstProblem({ within }: { within: string }): ReactNode {
  const worst = useProblems().find(
    ({ at, severity }) => severity !== "info" && isWithinPointer(String(at), within),
  );
  return (
    worst && (
      <span title={worst.message}>
        <SeverityIcon problem={worst} />
      </span>
    )
  );
}
