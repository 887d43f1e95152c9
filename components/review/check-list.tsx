import clsx from "clsx";
import type { ReactNode } from "react";
import { Sentence } from "@/components/contract/sentence";
import { type StatusLook, TONE_TEXT } from "@/components/ui/badge";
import type { CheckOutcome } from "@/lib/api/operations/change-shapes";
import { CHECK_LOOKS } from "./looks";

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
