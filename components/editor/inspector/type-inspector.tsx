import { keepPreviousData } from "@tanstack/react-query";
import { CircleCheck, Unlink } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Unloaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { ChangeEvidence } from "@/components/contract/change-row";
import { Sentence } from "@/components/contract/sentence";
import { VerdictBadge } from "@/components/contract/verdict-badge";
import { useEngineJob } from "@/components/engine-worker/use-engine-job";
import { useUrlChoice } from "@/components/shell/url-state";
import { Status } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { Revealed } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { EmptyState, Progress } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { getChange } from "@/lib/api/operations/changes";
import { getType } from "@/lib/api/operations/shared-types";
import { describeSubject } from "@/lib/engine/contract/subject";
import type { JsonValue } from "@/lib/engine/json/value";
import { sharedReferenceTo } from "@/lib/engine/shared/references";
import { type Analysis, useDesigner } from "../designer-context";
import { CHECKS_WAIT_SECONDS } from "../draft/draft-session";
import type { Draft } from "../draft/use-draft";
import { ChangesLabel, ChangesPanel } from "./changes-panel";
import { INSPECTOR_TABS, Panel, Part } from "./panel";
import { NO_VIOLATIONS, PayloadEditor } from "./payload-editor";

export function TypeInspector({
  draft,
  diff,
}: { draft: Draft } & Pick<Analysis, "diff">): ReactNode {
  const choices = [
    { value: "dependents", label: "Dependents" },
    { value: "value", label: "Try a value" },
    { value: "changes", label: <ChangesLabel diff={diff} /> },
  ] as const;
  const [tab, setTab] = useUrlChoice("panel", choices);
  return (
    <Tabs label="Inspect" choices={choices} value={tab} onChange={setTab} {...INSPECTOR_TABS}>
      {tab === "dependents" && <Dependents draft={draft} />}
      {tab === "value" && <TryValue name={draft.subject.name} />}
      {tab === "changes" && <ChangesPanel draft={draft} diff={diff} />}
    </Tabs>
  );
}

/** Who uses the type, and what the registry's checks of the saved draft say of each. */
function Dependents({ draft: { subject, state } }: { draft: Draft }): ReactNode {
  const { published, change, edit } = state.remote;
  const type = useOperation(getType, published ? { name: subject.name } : undefined);
  const checked = useOperation(
    getChange,
    change && edit ? { number: change.number, wait: CHECKS_WAIT_SECONDS } : undefined,
    {
      asOf: String(edit?.revision),
      placeholderData: keepPreviousData,
      refetchInterval: (query) => query.state.data?.checks === "running" && 1000,
    },
  );
  const items = edit ? (checked.data?.items ?? []) : [];
  const itemOfKey = new Map(items.map((item, rank) => [item.key, { ...item, rank }]));
  const rankOf = ({ key }: { key: string }): number => itemOfKey.get(key)?.rank ?? items.length;
  const dependents = (type.data?.dependents ?? []).toSorted(
    (left, right) => rankOf(left) - rankOf(right),
  );
  if (published && !type.data) return <Unloaded query={type} rows={3} />;
  if (dependents.length === 0) {
    return (
      <EmptyState icon={Unlink} title="Nothing uses this type">
        Once it is published, it is among the types of every field.
      </EmptyState>
    );
  }
  const isBehind = checked.isFetching || state.status === "saving";
  return (
    <Panel>
      <Part
        title="Reviewed and published together with this type"
        controls={isBehind && <Progress className="text-xs">Checking</Progress>}
      >
        <Card>
          <ShowMore items={dependents} first={50}>
            {(shown) =>
              shown.map((dependent) => {
                const item = itemOfKey.get(dependent.key);
                const summary = (
                  <>
                    <span className="wrap-anywhere min-w-0 flex-1 font-mono text-xs leading-5">
                      <Revealed>{describeSubject(dependent)}</Revealed>
                    </span>
                    {item && <VerdictBadge verdict={item.verdict} />}
                  </>
                );
                const evidence = item?.changes.map((found, index) => (
                  <div key={index} className="flex flex-col gap-2">
                    <Sentence>{found.message}</Sentence>
                    <ChangeEvidence change={found} />
                  </div>
                ));
                return (
                  <Disclosure key={dependent.key} summary={summary}>
                    {evidence?.length ? evidence : undefined}
                  </Disclosure>
                );
              })
            }
          </ShowMore>
        </Card>
      </Part>
    </Panel>
  );
}

function TryValue({ name }: { name: string }): ReactNode {
  const { shared } = useDesigner();
  const input = useMemo(
    () => ({
      contract: { name, inputSchema: { $ref: sharedReferenceTo(name) } },
      context: { shared: { $defs: shared } },
      side: "arguments" as const,
    }),
    [name, shared],
  );
  const [typed, setTyped] = useState<{ value: JsonValue }>();
  const sample = useEngineJob("generate", typed ? undefined : { ...input, kind: "valid" })
    .output?.[0]?.arguments;
  const value = typed ? typed.value : (sample ?? null);
  const { output: violations } = useEngineJob("validateValue", { name, shared, value });
  const verdict = violations?.length === 0 && (
    <Status tone="success" icon={CircleCheck} label="Accepted" className="text-xs" />
  );
  return (
    <Panel>
      <Part title="Value" controls={verdict}>
        <PayloadEditor
          label="Value"
          value={value}
          onChange={(next) => setTyped({ value: next })}
          violations={violations ?? NO_VIOLATIONS}
        />
      </Part>
    </Panel>
  );
}
