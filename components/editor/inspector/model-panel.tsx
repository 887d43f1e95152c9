import clsx from "clsx";
import { CircleCheck, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { TargetView } from "@/components/engine-worker/jobs/export";
import type { ContractInput } from "@/components/engine-worker/jobs/verify";
import { PAUSE_IN_TYPING, useEngineJob } from "@/components/engine-worker/use-engine-job";
import { Badge, Status } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import type { ExportTarget } from "@/lib/engine/export/types";
import { countOf } from "@/lib/engine/text/phrases";
import { useDesignerActions } from "../designer-context";
import { PlacedSentence } from "../placed-sentence";
import { Panel, Part, Unanswered } from "./panel";

const TARGET_LABELS: Record<ExportTarget, string> = {
  mcp: "MCP",
  "mcp-compat": "MCP, for older clients",
  "openai-chat": "OpenAI Chat",
  "openai-responses": "OpenAI Responses",
  anthropic: "Anthropic",
  gemini: "Gemini",
  bedrock: "Bedrock",
};

export function ModelPanel({ input }: { input: ContractInput }): ReactNode {
  const [target, setTarget] = useState<ExportTarget>("mcp");
  const [strict, setStrict] = useState(false);
  const { output: views, error } = useEngineJob("exportAll", { ...input, strict }, PAUSE_IN_TYPING);
  const chosen = views?.find((view) => view.target === target);
  if (!views || !chosen) {
    return (
      <Panel>
        <Unanswered error={error} />
      </Panel>
    );
  }
  const strictMode = (
    <Checkbox
      label="Strict mode"
      className="text-xs"
      checked={strict}
      onChange={(event) => setStrict(event.target.checked)}
    />
  );
  return (
    <Panel>
      <Part title="Provider" controls={strictMode}>
        <Card role="radiogroup" aria-label="Provider">
          {views.map((view) => (
            <TargetRow
              key={view.target}
              view={view}
              isChosen={view === chosen}
              onChoose={() => setTarget(view.target)}
            />
          ))}
        </Card>
        <p className="text-faint text-xs">
          Counted in OpenAI's o200k encoding; other models differ.
        </p>
      </Part>
      {chosen.losses.length > 0 && <Losses view={chosen} />}
      <Part title={`The tool as ${TARGET_LABELS[target]} gets it`}>
        <JsonView key={target} value={chosen.tool} maxLines={120} />
      </Part>
    </Panel>
  );
}

function TargetRow({
  view,
  isChosen,
  onChoose,
}: {
  view: TargetView;
  isChosen: boolean;
  onChoose: () => void;
}): ReactNode {
  const lost = view.losses.length;
  return (
    <label
      className={clsx(
        "flex h-8 cursor-pointer items-center gap-2.5 px-3",
        isChosen ? "bg-accent-soft" : "hover:bg-sunken",
      )}
    >
      <input
        type="radio"
        name="target"
        checked={isChosen}
        onChange={onChoose}
        className="size-3.5 shrink-0 accent-accent-solid"
      />
      <span className="truncate font-medium">{TARGET_LABELS[view.target]}</span>
      {view.strict && <Badge>Strict</Badge>}
      <span className="ml-auto shrink-0 text-muted text-xs tabular-nums">
        {countOf(view.tokens, "token")}
      </span>
      <span className="flex w-19 shrink-0 text-xs">
        {lost > 0 ? (
          <Status tone="warning" icon={TriangleAlert} label={`${lost} lost`} />
        ) : (
          <Status tone="success" icon={CircleCheck} label="Whole" />
        )}
      </span>
    </label>
  );
}

function Losses({ view }: { view: TargetView }): ReactNode {
  const { reveal } = useDesignerActions();
  return (
    <Part
      title="What it cannot carry"
      controls={<span className="text-faint text-xs">The gateway still enforces every rule</span>}
    >
      <Card role="group" aria-label="Losses">
        <ShowMore items={view.losses} first={6}>
          {(losses) =>
            losses.map(({ pointer, message }, index) => (
              <button
                key={index}
                type="button"
                data-row
                onClick={() => reveal(pointer)}
                className="flex w-full items-start gap-2 px-3 py-1.5 text-left -outline-offset-2 hover:bg-sunken"
              >
                <TriangleAlert className="mt-0.75 size-3.5 shrink-0 text-warning" />
                <PlacedSentence at={pointer}>{message}</PlacedSentence>
              </button>
            ))
          }
        </ShowMore>
      </Card>
    </Part>
  );
}
