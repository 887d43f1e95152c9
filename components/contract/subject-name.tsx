import clsx from "clsx";
import { Boxes, Braces, type LucideIcon, Server, Users, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Revealed } from "@/components/ui/plain-text";
import { describeSubject, type Subject, type SubjectKind } from "@/lib/engine/contract/subject";

const KINDS: Record<SubjectKind, { icon: LucideIcon; suffix?: string }> = {
  tool: { icon: Wrench },
  type: { icon: Braces },
  "type-owners": { icon: Users, suffix: "owners" },
  toolset: { icon: Boxes, suffix: "toolset" },
  server: { icon: Server, suffix: "settings" },
};

/** A tool, type, toolset or server, by icon and name. */
export function SubjectName({
  subject,
  className,
}: {
  subject: Subject;
  className?: string;
}): ReactNode {
  const { icon: Icon, suffix } = KINDS[subject.kind];
  return (
    <span className={clsx("inline-flex min-w-0 max-w-full items-center gap-1.5", className)}>
      <Icon className="size-3.5 shrink-0 text-faint" />
      <span title={describeSubject(subject)} className="flex min-w-0 font-mono text-xs">
        {/* In a list, the server is what the rows have in common, so it gives way first. */}
        {subject.server && (
          <span className="min-w-6 shrink-100 truncate text-faint">{subject.server}/</span>
        )}
        <span className="truncate font-medium">
          <Revealed>{subject.name}</Revealed>
        </span>
        {suffix && <span className="shrink-0 whitespace-pre font-sans text-faint"> {suffix}</span>}
      </span>
    </span>
  );
}
