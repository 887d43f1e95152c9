import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Skeleton } from "@/components/ui/states";

export const INSPECTOR_TABS = {
  className: "@container h-full",
  listClassName: "@lg:gap-5! gap-3! px-4",
  panelClassName: "overflow-y-auto",
};

export function Panel({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-col gap-4 p-4">{children}</div>;
}

/** A titled part of a panel, with its controls at the end of the title's line. */
export function Part(props: {
  title: ReactNode;
  controls?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div className="flex min-h-7 flex-wrap items-center gap-x-2 gap-y-1">
        <h3 className="mr-auto font-medium text-xs">{props.title}</h3>
        {props.controls}
      </div>
      {props.children}
    </div>
  );
}

/** What stands in for a job's answer until there is one. */
export function Unanswered({ error }: { error: Error | undefined }): ReactNode {
  return error ? <Callout tone="danger">{error.message}</Callout> : <Skeleton rows={3} />;
}

/** A select as low as a small button. */
export const SMALL_SELECT = "text-xs [&>select]:h-7 [&>svg]:top-1.75";
