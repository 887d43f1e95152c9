import clsx from "clsx";
import type { ReactNode } from "react";
import { Sentence } from "@/components/contract/sentence";
import { type StatusLook, TONE_TEXT } from "@/components/ui/badge";
import { CHECK_LOOKS } from "./looks";

/** A titled list in the publish box. */
export function BoxGroup({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="px-3.5 py-3">
      <div className="mb-1.5 flex items-center justify-between font-medium text-faint text-xs">
        <h3>{title}</h3>
        {aside}
      </div>
      <ul aria-label={title} className="flex flex-col gap-1.5">
        {children}
      </ul>
    </div>
  );
}

export function BoxLine({
  look,
  note,
  children,
}: {
  look: StatusLook;
  note?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="flex gap-2">
      <look.icon
        role="img"
        aria-label={look.label}
        className={clsx(
          "mt-0.75 size-3.5 shrink-0",
          TONE_TEXT[look.tone],
          look === CHECK_LOOKS.running && "animate-spin",
        )}
      />
      <span className="wrap-anywhere min-w-0 flex-1">
        {children}
        {note && (
          <span className="block text-faint text-xs">
            <Sentence>{note}</Sentence>
          </span>
        )}
      </span>
    </li>
  );
}
