"use client";

import { Radar } from "lucide-react";
import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { VerdictBadge } from "@/components/contract/verdict-badge";
import { ListBody } from "@/components/shell/list-controls";
import { Page } from "@/components/shell/page";
import { paths, withQuery } from "@/components/shell/paths";
import { Badge, Status } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Code } from "@/components/ui/plain-text";
import { Name, RowDescription, RowLink } from "@/components/ui/row";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { OutputOf } from "@/lib/api/operations/define";
import { listDrift } from "@/lib/api/operations/drift";
import { DRIFT_LOOKS, driftCountsOf } from "./drift-looks";

const WORST_FIRST = Object.keys(DRIFT_LOOKS);

type DriftStatus = OutputOf<typeof listDrift>["statuses"][number];

const rankOf = ({ state }: DriftStatus): number => WORST_FIRST.indexOf(state);

export function DriftPage(): ReactNode {
  const query = useOperation(listDrift, {}, { refetchInterval: 30_000 });
  return (
    <Page title="Drift" width="full">
      <ListBody>
        <Loaded query={query}>
          {({ statuses }) =>
            statuses.length === 0 ? (
              <EmptyState
                icon={Radar}
                title="No live server is watched yet"
                action={<ButtonLink href="/servers">Choose a server</ButtonLink>}
              >
                Give a server a live URL in its settings, and what it lists is compared with what
                was approved. For a stdio server, run <Code>toolcharter drift</Code>.
              </EmptyState>
            ) : (
              statuses
                .toSorted((left, right) => rankOf(left) - rankOf(right))
                .map((status) => (
                  <DriftRow key={`${status.server} ${status.environment}`} status={status} />
                ))
            )
          }
        </Loaded>
      </ListBody>
    </Page>
  );
}

function DriftRow({ status }: { status: DriftStatus }): ReactNode {
  const { server, environment, state, counts, error, url, verdict, checkedAt } = status;
  return (
    <RowLink href={withQuery(paths.server(server), { tab: "drift" })} className="max-md:flex-wrap">
      <Status {...DRIFT_LOOKS[state]} className="md:w-28" />
      <Name className="max-md:flex-1 md:w-48 md:shrink-0">{server}</Name>
      <RowDescription>{error ?? (driftCountsOf(counts) || url) ?? ""}</RowDescription>
      {state === "drifted" && verdict && (
        <VerdictBadge verdict={verdict} className="max-sm:hidden" />
      )}
      <Badge>{environment}</Badge>
      <span className="w-20 shrink-0 text-right text-faint text-xs max-sm:hidden">
        {checkedAt && <Time at={checkedAt} />}
      </span>
    </RowLink>
  );
}
