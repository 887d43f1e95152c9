import type { ReactNode } from "react";
import { PlainText, Revealed } from "@/components/ui/plain-text";

interface SubjectHeadingProps {
  name: string;
  description?: string;
  /** Badges, set after the name. */
  children?: ReactNode;
}

/** The top of the page of a tool, type, server or toolset. */
export function SubjectHeading({ name, description, children }: SubjectHeadingProps): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <p className="wrap-anywhere mr-1 font-mono font-semibold text-xl tracking-tight">
          <Revealed>{name}</Revealed>
        </p>
        {children}
      </div>
      {description && (
        <PlainText className="max-w-3xl text-base text-muted">{description}</PlainText>
      )}
    </div>
  );
}
