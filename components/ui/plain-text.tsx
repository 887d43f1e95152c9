import clsx from "clsx";
import { Fragment, type ReactNode } from "react";
import { splitInvisible } from "@/lib/engine/text/invisible";

/** Text with each invisible character spelled out, and no element around it. */
export function Revealed({ children }: { children: string }): ReactNode {
  return splitInvisible(children).map(({ text, invisible }, index) => (
    <Fragment key={index}>
      {invisible === undefined ? (
        text
      ) : (
        <span
          title="An invisible character, which a model still reads"
          className="mx-px whitespace-nowrap rounded-sm bg-warning-soft px-0.5 font-mono text-2xs text-warning ring-1 ring-warning/40"
        >
          {invisible}
        </span>
      )}
    </Fragment>
  ));
}

/** Text that someone else wrote. Markup and links stay text, and line breaks are kept. */
export function PlainText(props: { children: string; className?: string }): ReactNode {
  return (
    <span className={clsx("wrap-anywhere whitespace-pre-wrap", props.className)}>
      <Revealed>{props.children}</Revealed>
    </span>
  );
}

/** A name or a value inside a sentence. */
export function Code({ children }: { children: string }): ReactNode {
  return (
    <code className="wrap-anywhere rounded bg-hover px-1 py-px text-[0.92em] text-ink">
      <Revealed>{children}</Revealed>
    </code>
  );
}
