import clsx from "clsx";
import { Boxes, Braces, type LucideIcon, Server, Users, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { Revealed } from "@/components/ui/plain-text";
import type { Subject, SubjectKind } from "@/lib/engine/contract/subject";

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
      <span className="truncate font-mono text-xs">
        {subject.server && <span className="text-faint">{subject.server}/</span>}
        <span className="font-medium">
          <Revealed>{subject.name}</Revealed>
        </span>
        {suffix && <span className="font-sans text-faint"> {suffix}</span>}
      </span>
    </span>
  );
}
