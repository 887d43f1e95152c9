import type { ReactNode } from "react";

/** The column of facts beside a page's main content. */
export function WithFacts(props: { facts: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid items-start gap-x-10 gap-y-8 xl:grid-cols-[minmax(0,1fr)_14rem]">
      <div className="flex min-w-0 flex-col gap-8">{props.children}</div>
      <dl className="grid min-w-0 grid-cols-2 gap-5 max-xl:border-t max-xl:pt-6 md:grid-cols-4 xl:grid-cols-1">
        {props.facts}
      </dl>
    </div>
  );
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="mb-1 font-medium text-faint text-xs">{label}</dt>
      <dd className="wrap-anywhere flex flex-col items-start gap-1 *:max-w-full">{children}</dd>
    </div>
  );
}
