import clsx from "clsx";
import type { ReactNode } from "react";
import { Revealed } from "./plain-text";

export function Avatar({ name, className }: { name: string; className?: string }): ReactNode {
  const [initial = "?"] = name.replace(/^@/, "");
  return (
    <span
      aria-hidden
      data-initial={initial.toUpperCase()}
      className={clsx(
        "grid size-5 shrink-0 place-items-center rounded-full bg-hover font-semibold text-2xs text-muted ring-1 ring-line-strong/60 ring-inset before:content-[attr(data-initial)]",
        className,
      )}
    />
  );
}

export function Person({ name, className }: { name: string; className?: string }): ReactNode {
  return (
    <span className={clsx("inline-flex min-w-0 items-center gap-1.5", className)}>
      <Avatar name={name} />
      <span className="truncate">
        <Revealed>{name}</Revealed>
      </span>
    </span>
  );
}
