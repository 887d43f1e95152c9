import clsx from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";
import { Count } from "./badge";

/** A bordered box whose children are divided by lines. */
export function Card({ className, ...rest }: ComponentProps<"div">): ReactNode {
  return (
    <div
      className={clsx("min-w-0 divide-y overflow-clip rounded-lg border bg-surface", className)}
      {...rest}
    />
  );
}

interface SectionProps {
  title: string;
  count?: number;
  description?: ReactNode;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Section({ title, count, description, action, ...props }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section aria-labelledby={id} className={clsx("min-w-0", props.className)}>
      <div
        className={clsx(
          "flex min-h-7 flex-wrap items-center justify-between gap-x-4 gap-y-2",
          description ? "mb-3" : "mb-2",
        )}
      >
        <div className={clsx("min-w-0 flex-1", description ? "basis-72" : "basis-24")}>
          <div className="flex items-baseline gap-2">
            <h2 id={id} className="font-semibold text-base">
              {title}
            </h2>
            {count !== undefined && <Count>{count}</Count>}
          </div>
          {description && <p className="max-w-2xl text-muted">{description}</p>}
        </div>
        {action && <div className="flex max-w-full flex-wrap items-center gap-2">{action}</div>}
      </div>
      {props.children}
    </section>
  );
}
