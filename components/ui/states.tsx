import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  action?: ReactNode;
  compact?: boolean;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, ...props }: EmptyStateProps): ReactNode {
  return (
    <div
      className={clsx(
        "flex flex-col items-center px-6 text-center",
        props.compact ? "py-8" : "py-20",
      )}
    >
      <span className="mb-3 grid size-9 place-items-center rounded-lg border bg-sunken">
        <Icon className="size-4 text-faint" />
      </span>
      <p className="font-medium text-base">{title}</p>
      {props.children && (
        <div className="wrap-anywhere mt-1 max-w-md text-balance text-muted">{props.children}</div>
      )}
      {action && <div className="mt-4 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

/** Work whose length is unknown, with what it is. */
export function Progress(props: { children: ReactNode; className?: string }): ReactNode {
  return (
    <span role="status" className={clsx("flex items-center gap-2 text-muted", props.className)}>
      <LoaderCircle className="size-3.5 shrink-0 animate-spin" />
      {props.children}
    </span>
  );
}

const SKELETON_WIDTHS = ["w-2/5", "w-3/5", "w-1/3", "w-1/2", "w-2/3", "w-1/4"];

export function Skeleton({ rows = SKELETON_WIDTHS.length }: { rows?: number }): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="flex animate-pulse flex-col gap-5 p-5">
      {SKELETON_WIDTHS.slice(0, rows).map((width) => (
        <div key={width} className={clsx("h-3.5 rounded bg-hover", width)} />
      ))}
    </div>
  );
}
