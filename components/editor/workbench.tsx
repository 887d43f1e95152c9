import type { ReactNode } from "react";
import { Group, Panel, Separator } from "react-resizable-panels";
import { useMediaQuery } from "@/components/ui/use-media-query";

interface WorkbenchProps {
  document: ReactNode;
  problems: ReactNode;
  inspector: ReactNode;
}

const HANDLE = "bg-line outline-none hover:bg-accent focus-visible:bg-accent";

/** Three panes that can be resized, or on a narrow screen one column. */
export function Workbench({ document, problems, inspector }: WorkbenchProps): ReactNode {
  const isNarrow = useMediaQuery("(width < 56rem)");
  if (isNarrow) {
    return (
      <div className="flex shrink-0 flex-col divide-y">
        <div className="h-[65dvh]">{document}</div>
        <div className="h-44">{problems}</div>
        {inspector}
      </div>
    );
  }
  return (
    <Group className="min-h-0 flex-1">
      <Panel defaultSize="58%" minSize={380}>
        <Group orientation="vertical">
          <Panel minSize={160}>{document}</Panel>
          <Separator aria-label="Resize the problems" className={`h-px ${HANDLE}`} />
          <Panel defaultSize={172} minSize={36}>
            {problems}
          </Panel>
        </Group>
      </Panel>
      <Separator aria-label="Resize the side panel" className={`w-px ${HANDLE}`} />
      <Panel minSize={340}>{inspector}</Panel>
    </Group>
  );
}
