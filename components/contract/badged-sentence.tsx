import type { ReactNode } from "react";
import { StatusBadge, type StatusLook } from "@/components/ui/badge";
import { Sentence } from "./sentence";

interface BadgedSentenceProps {
  look: StatusLook;
  message: string;
  /** Shown under the sentence. */
  children?: ReactNode;
}

/** A change or a finding after its severity, aligned with the rows around it. */
export function BadgedSentence({ look, message, children }: BadgedSentenceProps): ReactNode {
  return (
    <span className="flex min-w-0 flex-1 flex-wrap items-start gap-x-2.5 gap-y-1">
      <span className="flex w-20 shrink-0">
        <StatusBadge look={look} />
      </span>
      <span className="min-w-56 flex-1">
        <Sentence>{message}</Sentence>
        {children}
      </span>
    </span>
  );
}
