import type { ReactNode } from "react";
import { Name, RowHeading } from "@/components/ui/row";
import { ShowMore } from "@/components/ui/show-more";
import type { ToolDifference } from "@/lib/api/operations/registry-shapes";
import { ChangeRows } from "./change-row";

/** Rows for a card: each tool that differs, with its changes. */
export function ToolDifferences({ tools }: { tools: ToolDifference[] }): ReactNode {
  return (
    <ShowMore items={tools} first={10}>
      {(shown) =>
        shown.map(({ name, status, previousName, changes }) => (
          <div key={name} className="divide-y">
            <RowHeading>
              <Name className="text-ink">{name}</Name>
              <span className="font-normal">
                {previousName ? `renamed from ${previousName}` : status}
              </span>
            </RowHeading>
            <ChangeRows changes={changes} />
          </div>
        ))
      }
    </ShowMore>
  );
}
