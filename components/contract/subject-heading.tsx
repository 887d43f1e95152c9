"use client";

import clsx from "clsx";
import { type ReactNode, useState } from "react";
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
      {description && <Description>{description}</Description>}
    </div>
  );
}

const SHORT = { characters: 700, lines: 8 };

/** Real descriptions run to pages, and would push all else off the screen. */
function Description({ children }: { children: string }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const isLong = children.length > SHORT.characters || children.split("\n").length > SHORT.lines;
  return (
    <>
      <div
        className={clsx("max-w-3xl text-base text-muted", isLong && !showsAll && "line-clamp-6")}
      >
        <PlainText>{children}</PlainText>
      </div>
      {isLong && (
        <button
          type="button"
          aria-expanded={showsAll}
          className="link min-h-6 self-start text-xs"
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Show less" : "Show all"}
        </button>
      )}
    </>
  );
}
