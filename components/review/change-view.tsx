"use client";

import type { ReactNode } from "react";
import { Card } from "@/components/ui/section";
import { Progress, Skeleton } from "@/components/ui/states";
import type { ChangeDetail } from "@/lib/api/operations/change-shapes";
import { AffectedOwners } from "./affected-owners";
import { ChangeHeading } from "./change-heading";
import { ChangeMeaning } from "./change-meaning";
import { Conversation } from "./conversation";
import { ItemList } from "./item-list";
import { ItemProblems } from "./item-problems";
import { PublishBox } from "./publish-box";
import { ReviewProvider } from "./review-state";

/** A change request, from what it means down to its bytes. It adapts to the room that it is given. */
export function ChangeView({ change }: { change: ChangeDetail }): ReactNode {
  const awaitsFirstChecks = change.checks === "running" && change.items.length === 0;
  return (
    <ReviewProvider change={change}>
      <div className="@container">
        <div className="grid @review:grid-cols-[minmax(0,1fr)_18.5rem] grid-cols-1 items-start gap-8">
          <div className="flex min-w-0 flex-col gap-8">
            <ChangeHeading />
            {awaitsFirstChecks ? (
              <Card>
                <Progress className="px-5 py-3">Checking what this changes…</Progress>
                <Skeleton rows={4} />
              </Card>
            ) : (
              <>
                <ChangeMeaning />
                <ItemProblems />
                <AffectedOwners />
                <ItemList />
              </>
            )}
            <Conversation />
          </div>
          <PublishBox />
        </div>
      </div>
    </ReviewProvider>
  );
}
