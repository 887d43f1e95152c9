"use client";

import { FileJson, GitPullRequest, Plus, RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { ToolDifferences } from "@/components/contract/tool-differences";
import { useShowChange } from "@/components/proposal/use-open-change";
import { editPathOf } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { Status } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { DialogButton } from "@/components/ui/dialog-button";
import { Field, Textarea } from "@/components/ui/field";
import { PlainText, Revealed } from "@/components/ui/plain-text";
import { Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import { adoptDrift, checkDrift, getDrift, reportDrift } from "@/lib/api/operations/drift";
import type { ServedRelease } from "@/lib/api/operations/registry-shapes";
import { parseJson } from "@/lib/engine/json/parse";
import { getAtPointer } from "@/lib/engine/json/pointer";
import { getOwn, type JsonValue } from "@/lib/engine/json/value";
import { DRIFT_LOOKS, type DriftReport, driftCountsOf } from "./drift-looks";

interface Place {
  server: string;
  environment: string;
}

export function ServerDrift(props: {
  server: string;
  environments: ServedRelease[];
  urls?: Record<string, string>;
}): ReactNode {
  return props.environments
    .toReversed()
    .map(({ environment }) => (
      <EnvironmentDrift
        key={environment}
        place={{ server: props.server, environment }}
        url={getOwn(props.urls, environment)}
      />
    ));
}

function EnvironmentDrift({ place, url }: { place: Place; url?: string }): ReactNode {
  const query = useOperation(getDrift, place);
  const mayWrite = useSession().can("changes:write");
  const check = useAction(checkDrift);
  const adopt = useAction(adoptDrift, { onSuccess: useShowChange() });
  return (
    <Section
      title={place.environment}
      description={
        <PlainText>{url ?? "No live URL, so it is not checked on a schedule."}</PlainText>
      }
      action={
        mayWrite && (
          <>
            <DialogButton
              icon={FileJson}
              dialog={(close) => <PasteDialog place={place} onClose={close} />}
            >
              Compare a list
            </DialogButton>
            {url ? (
              <Button
                size="sm"
                icon={RotateCw}
                busy={check.isPending}
                onClick={() => check.mutate(place)}
              >
                Check now
              </Button>
            ) : (
              <ButtonLink
                size="sm"
                icon={Plus}
                href={editPathOf({ kind: "server", name: place.server })}
                prefetch={false}
              >
                Add a live URL
              </ButtonLink>
            )}
            {query.data?.state === "drifted" && (
              <Button
                size="sm"
                variant="primary"
                icon={GitPullRequest}
                busy={adopt.isPending}
                onClick={() => adopt.mutate(place)}
              >
                Adopt in a change request
              </Button>
            )}
          </>
        )
      }
    >
      <Card>
        <Loaded query={query} rows={1}>
          {(report) => <Report report={report} />}
        </Loaded>
      </Card>
    </Section>
  );
}

function Report({
  report: { state, error, counts, checkedAt, release, tools },
}: {
  report: DriftReport;
}): ReactNode {
  return (
    <>
      <Row className="flex-wrap">
        <Status {...DRIFT_LOOKS[state]} className="font-medium text-ink!" />
        <span className="wrap-anywhere min-w-40 flex-1 text-muted">
          <Revealed>{error ?? driftCountsOf(counts)}</Revealed>
        </span>
        {checkedAt && (
          <span className="text-faint text-xs">
            Checked <Time at={checkedAt} />
            {release !== null && ` against release ${release}`}
          </span>
        )}
      </Row>
      {tools.length > 0 && (
        <Row className="text-muted">
          What the live server lists, as changes to what was approved:
        </Row>
      )}
      <ToolDifferences tools={tools} />
    </>
  );
}

function listedTools(text: string): JsonValue[] {
  const pasted = parseJson(text);
  const tools = ["", "/tools", "/result/tools"]
    .map((pointer) => getAtPointer(pasted, pointer))
    .find(Array.isArray);
  if (!tools) throw new Error('Expected a list of tools, or an object with "tools".');
  return tools;
}

function PasteDialog({ place, onClose }: { place: Place; onClose: () => void }): ReactNode {
  const action = useAction(reportDrift, { inlineError: true, onSuccess: onClose });
  const [fault, setFault] = useState<string>();

  function compare(text: string): void {
    try {
      action.mutate({ ...place, tools: listedTools(text) });
      setFault(undefined);
    } catch (error) {
      setFault((error as Error).message);
    }
  }

  return (
    <ActionDialog
      wide
      title={`Compare a list with ${place.environment}`}
      description="For a server that the registry cannot reach. The outcome is recorded as its latest check."
      submitLabel="Compare"
      action={action}
      onSubmit={({ text }) => compare(text("list"))}
      onClose={onClose}
    >
      <Field label="The tools/list result" error={fault}>
        <Textarea name="list" rows={12} required spellCheck={false} className="font-mono text-xs" />
      </Field>
    </ActionDialog>
  );
}
