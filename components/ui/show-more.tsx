"use client";

import { type ReactNode, useState } from "react";
import { withCommas } from "@/lib/engine/text/phrases";

interface ShowMoreProps<Item> {
  items: readonly Item[];
  /** How many are shown at first. Each press shows several times as many more. */
  first?: number;
  children: (shown: Item[]) => ReactNode;
}

/** Keeps a long list quick and readable by showing its start. */
export function ShowMore<Item>({ items, first = 20, children }: ShowMoreProps<Item>): ReactNode {
  const [asked, setAsked] = useState(0);
  const limit = Math.max(first, asked);
  const hidden = items.length - limit;
  const step = Math.min(hidden, Math.max(100, first));
  return (
    <>
      {children(items.slice(0, limit))}
      {hidden > 0 && (
        <MoreButton onClick={() => setAsked(limit + step)}>
          Show {step} more{step < hidden && ` of ${withCommas(hidden)}`}
        </MoreButton>
      )}
    </>
  );
}

export function MoreButton(props: { onClick: () => void; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      data-row
      onClick={props.onClick}
      className="h-9 w-full font-medium text-muted text-xs -outline-offset-2 hover:bg-sunken hover:text-ink"
    >
      {props.children}
    </button>
  );
}
