import { CircleX, Construction, PanelRight } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { usePageCommands } from "@/components/shell/page-commands";
import { useUrlChoice } from "@/components/shell/url-state";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { EmptyState, Skeleton } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import type { ContractContext } from "@/lib/engine/contract/types";
import type { Change } from "@/lib/engine/diff/types";
import { shorten } from "@/lib/engine/text/phrases";
import type { Draft } from "../draft/use-draft";
import { NEW_SIMULATION } from "../simulator/simulation";
import { Simulator } from "../simulator/simulator";
import type { ContractAnalysis } from "../use-contract-analysis";
import { ExampleCommands } from "./add-examples";
import { ChangesLabel, ChangesPanel } from "./changes-panel";
import { ExamplesPanel } from "./examples-panel";
import { KeepExample } from "./keep-example";
import { ModelPanel } from "./model-panel";
import { INSPECTOR_TABS } from "./panel";

const PANELS = [
  { value: "examples", command: "Show the examples" },
  { value: "simulator", command: "Show the simulator" },
  { value: "model", command: "Show the model's view" },
  { value: "changes", command: "Show the changes" },
] as const;

interface InspectorProps {
  draft: Draft;
  analysis: ContractAnalysis;
  context: ContractContext;
}

/** What the draft does: to its examples, to an agent's mistakes, to each provider and to callers. */
export function Inspector({ draft, analysis, context }: InspectorProps): ReactNode {
  const { contract, isPaused, examples, diff } = analysis;
  const [tab, setTab] = useUrlChoice("panel", PANELS);
  // Kept here, so that a repair in progress survives a look at another tab.
  const [simulation, setSimulation] = useState(NEW_SIMULATION);
  const [openExample, setOpenExample] = useState<number | undefined>(0);
  const input = useMemo(() => contract && { contract, context }, [contract, context]);
  const currentInput = isPaused ? undefined : input;

  usePageCommands(
    PANELS.filter(({ value }) => value !== tab).map(({ value, command }) => ({
      label: command,
      icon: PanelRight,
      run: () => setTab(value),
    })),
  );

  function showExamples(index = openExample): void {
    setTab("examples");
    setOpenExample(index);
  }

  const failing = examples?.filter(({ passed }) => !passed).length;
  const examplesLabel = (
    <>
      Examples
      {!!failing && (
        <Badge tone="danger" icon={CircleX}>
          {failing}
          <span className="sr-only"> failing</span>
        </Badge>
      )}
    </>
  );
  const choices = [
    { value: "examples", label: examplesLabel },
    { value: "simulator", label: "Simulator" },
    { value: "model", label: "Model's view" },
    { value: "changes", label: <ChangesLabel diff={diff} /> },
  ] as const;

  function panel(): ReactNode {
    if (tab === "examples") {
      return (
        <ExamplesPanel
          input={currentInput}
          verdicts={examples}
          openIndex={openExample}
          onOpen={setOpenExample}
        />
      );
    }
    if (!input) return isPaused ? <NotSound /> : <Skeleton rows={3} />;
    const keepWitness = ({ witness, side, message }: Change): ReactNode =>
      witness !== undefined && (
        <KeepExample
          input={input}
          name={shorten(message.replace(/`|\.$/g, ""), 80)}
          side={side === "output" ? "result" : "arguments"}
          value={witness}
        />
      );
    return (
      <>
        {tab === "simulator" && (
          <Simulator
            input={input}
            simulation={simulation}
            onChange={(changes) => setSimulation({ ...simulation, ...changes })}
          />
        )}
        {tab === "model" && <ModelPanel input={input} />}
        {tab === "changes" && <ChangesPanel draft={draft} diff={diff} actionsFor={keepWitness} />}
        {isPaused && (
          <Callout tone="warning" className="sticky bottom-3 m-3">
            This shows the draft as it last was valid.
          </Callout>
        )}
      </>
    );
  }

  return (
    <Tabs label="Inspect" choices={choices} value={tab} onChange={setTab} {...INSPECTOR_TABS}>
      <ExampleCommands input={currentInput} onShow={showExamples} />
      {panel()}
    </Tabs>
  );
}

function NotSound(): ReactNode {
  return (
    <EmptyState icon={Construction} title="The draft is not valid yet">
      Mend what is listed under Problems, and this comes back.
    </EmptyState>
  );
}
