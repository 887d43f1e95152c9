"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect } from "react";
import { Revealed } from "@/components/ui/plain-text";

const WIDTHS = {
  narrow: "mx-auto flex max-w-3xl flex-col gap-8 px-4 py-6 sm:px-8 sm:py-8",
  wide: "mx-auto flex max-w-6xl flex-col gap-8 px-4 py-6 sm:px-8 sm:py-8",
  widest: "mx-auto flex max-w-368 flex-col gap-8 px-4 py-6 sm:px-8",
  full: "flex h-full flex-col",
};

interface PageProps {
  /** Names the page in the top bar and the browser's tab. */
  title: string;
  /** Follows the title in the tab, where a number alone would not tell pages apart. */
  subtitle?: string;
  parents?: { label: string; href: string }[];
  /** Shown after the title. */
  status?: ReactNode;
  actions?: ReactNode;
  /** "full" fills the window under the top bar, without padding. */
  width?: keyof typeof WIDTHS;
  children: ReactNode;
}

/** The frame of every signed-in page: a top bar, and a body that scrolls. */
export function Page({
  title,
  subtitle,
  parents = [],
  width = "wide",
  ...props
}: PageProps): ReactNode {
  useEffect(() => {
    document.title = [title, subtitle, "Toolcharter"].filter(Boolean).join(" · ");
  }, [title, subtitle]);

  return (
    <>
      <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-3 gap-y-2 border-b px-4 py-2">
        <div
          className={clsx(
            "flex min-w-0 flex-1 items-center gap-1.5",
            props.status ? "basis-64" : "basis-32",
          )}
        >
          {parents.map(({ label, href }, index) => (
            <span
              key={href}
              className={clsx(
                "flex min-w-12 shrink-4 items-center gap-1.5",
                index < parents.length - 1 && "max-sm:hidden",
              )}
            >
              <Link href={href} className="truncate text-muted hover:text-ink">
                <Revealed>{label}</Revealed>
              </Link>
              <ChevronRight className="size-3 shrink-0 text-faint" />
            </span>
          ))}
          <h1 className="mr-1 truncate font-medium">
            <Revealed>{title}</Revealed>
          </h1>
          {props.status}
        </div>
        {props.actions && <div className="flex flex-wrap items-center gap-2">{props.actions}</div>}
      </header>
      <div className="relative min-h-0 flex-1 overflow-y-auto">
        <div className={clsx(WIDTHS[width])}>{props.children}</div>
      </div>
    </>
  );
}
