"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface DisclosureProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  /** Rendered only while open. Without any, the row keeps its alignment and does not open. */
  children?: ReactNode;
}

/** A row that opens to its details. */
export function Disclosure({ summary, defaultOpen = false, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(defaultOpen);
  const row = "flex w-full items-start gap-2 px-3 py-2 text-left";
  if (!children) return <div className={clsx(row, "pl-8.5")}>{summary}</div>;
  return (
    <div>
      <button
        type="button"
        data-row
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className={clsx(row, "-outline-offset-2 hover:bg-sunken")}
      >
        <ChevronRight
          className={clsx("mt-0.75 size-3.5 shrink-0 text-faint", open && "rotate-90")}
        />
        {summary}
      </button>
      {open && <div className="flex flex-col gap-2 px-3 pt-0.5 pb-3 sm:pl-8.5">{children}</div>}
    </div>
  );
}
