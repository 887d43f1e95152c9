import type { ReactNode } from "react";
import { useDesignerActions } from "../designer-context";

/** One line of a rule, after a word such as "When". */
export function Line({ lead, children }: { lead: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex items-start gap-1.5">
      <span className="w-16 shrink-0 pr-1 text-right text-muted leading-8">{lead}</span>
      <div className="flex min-h-8 min-w-0 flex-1 items-center gap-1.5">{children}</div>
    </div>
  );
}

/** A line that leads to what the form cannot show. */
export function InCode(props: { lead: string; pointer: string; text: string }): ReactNode {
  const { reveal } = useDesignerActions();
  return (
    <Line lead={props.lead}>
      <button type="button" className="link text-left" onClick={() => reveal(props.pointer)}>
        {props.text}
      </button>
    </Line>
  );
}
