import { CircleCheck, CircleX } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { Status } from "@/components/ui/badge";
import { ShowMore } from "@/components/ui/show-more";
import { Segmented } from "@/components/ui/tabs";
import { useProblems } from "./designer-context";
import { ProblemList } from "./problem-list";
import type { Problem } from "./problems";

export const ProblemsPanel = memo(function ProblemsPanel({
  isChecking,
}: {
  isChecking: boolean;
}): ReactNode {
  const problems = useProblems();
  const [group, setGroup] = useState<Problem["group"] | "all">("all");
  const [hasChecked, setChecked] = useState(false);
  if (!isChecking && !hasChecked) setChecked(true);
  const invalidCount = problems.filter((problem) => problem.group === "validity").length;
  const shown = problems.filter((problem) => group === "all" || problem.group === group);
  // Before the first answer, a zero would read as a pass.
  const known = (count: number): number | undefined =>
    hasChecked || count > 0 ? count : undefined;
  const choices = [
    { value: "all", label: "All" },
    { value: "validity", label: "Validity", count: known(invalidCount) },
    { value: "style", label: "Style", count: known(problems.length - invalidCount) },
  ] as const;

  return (
    <section aria-label="Problems" aria-busy={isChecking} className="flex h-full flex-col">
      <div className="flex h-9 shrink-0 items-center gap-3 px-3">
        <h2 className="font-medium">Problems</h2>
        <Segmented label="Kind of problem" choices={choices} value={group} onChange={setGroup} />
        <span role="status" className="ml-auto flex text-xs">
          {invalidCount > 0 ? (
            <Status tone="danger" icon={CircleX} label="Not valid" />
          ) : (
            hasChecked && <Status tone="success" icon={CircleCheck} label="Valid" />
          )}
        </span>
      </div>
      <div className="min-h-0 flex-1 overflow-y-auto pb-1">
        <ShowMore items={shown}>{(rows) => <ProblemList problems={rows} />}</ShowMore>
        {shown.length === 0 && (
          <p className="px-3 py-1 text-faint">{hasChecked ? "Nothing to mend." : "Checking…"}</p>
        )}
      </div>
    </section>
  );
});
