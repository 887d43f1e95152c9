import type { ReactNode } from "react";
import type { CheckOutcome } from "@/lib/api/operations/change-shapes";
import { BoxGroup, BoxLine } from "./box-parts";
import { CHECK_LOOKS } from "./looks";

/** A check that passed needs no more words than its name. */
export function CheckList({ checks }: { checks: CheckOutcome[] }): ReactNode {
  return (
    <BoxGroup title="Checks">
      {checks.map(({ name, status, summary }) => (
        <BoxLine
          key={name}
          look={CHECK_LOOKS[status]}
          note={status === "passed" || status === "running" ? undefined : summary}
        >
          <span className="flex justify-between gap-2" title={summary}>
            <span className="capitalize">{name}</span>
            <span aria-hidden className="text-faint text-xs leading-5">
              {CHECK_LOOKS[status].label}
            </span>
          </span>
        </BoxLine>
      ))}
    </BoxGroup>
  );
}
