import clsx from "clsx";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { Revealed } from "./plain-text";

const ROW = "flex min-h-10 items-center gap-x-3 px-4 py-1.5";

export function Row({ className, ...rest }: ComponentProps<"div">): ReactNode {
  return <div className={clsx(ROW, className)} {...rest} />;
}

/** `data-row` makes it a stop for the j and k keys. */
export function RowLink({ className, ...rest }: ComponentProps<typeof Link>): ReactNode {
  return (
    <Link
      data-row
      prefetch={false}
      className={clsx(ROW, "-outline-offset-2 hover:bg-sunken focus-visible:bg-sunken", className)}
      {...rest}
    />
  );
}

const LINES = "wrap-anywhere line-clamp-2 md:line-clamp-1";

/** The part of a row that takes the spare width: a title over a quieter line. */
export function RowText({
  title,
  children,
}: {
  title: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <span className="min-w-0 flex-1 py-0.5">
      <span className={clsx(LINES, "font-medium")}>
        {typeof title === "string" ? <Revealed>{title}</Revealed> : title}
      </span>
      {children && <span className={clsx(LINES, "text-faint text-xs")}>{children}</span>}
    </span>
  );
}

/** The name of a tool, a type or a server, cut to fit. */
export function Name({ children, className }: { children: string; className?: string }): ReactNode {
  return (
    <span
      title={children}
      className={clsx("min-w-0 truncate font-medium font-mono text-xs", className)}
    >
      <Revealed>{children}</Revealed>
    </span>
  );
}

/** What a row says of its name. Where the row wraps, it goes underneath. */
export function RowDescription({ children = "" }: { children?: string }): ReactNode {
  return (
    <span className="min-w-0 flex-1 truncate text-muted max-md:order-last max-md:basis-full">
      <Revealed>{children}</Revealed>
    </span>
  );
}

/** A heading between the rows of a list. */
export function RowHeading({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-8 items-center gap-2 bg-sunken px-4 font-medium text-muted text-xs">
      {children}
    </div>
  );
}
