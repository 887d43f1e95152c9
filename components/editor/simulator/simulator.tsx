import { MessageSquareWarning, PackageOpen } from "lucide-react";
import type { ReactNode } from "react";
import { ArgumentsForm } from "@/components/contract/arguments-form";
import { EFFECT_LOOKS } from "@/components/contract/effect";
import { optionsOf, ValueSelect } from "@/components/contract/value-inputs";
import type { ContractInput } from "@/components/engine-worker/jobs/verify";
import { useEngineJob } from "@/components/engine-worker/use-engine-job";
import { StatusBadge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/states";
import { Segmented } from "@/components/ui/tabs";
import { effectOf } from "@/lib/engine/contract/effect";
import type { PayloadSide } from "@/lib/engine/design/examples";
import { refusalOfCall, refusalOfResult } from "@/lib/engine/explain/refusals";
import type { JsonObject, JsonValue } from "@/lib/engine/json/value";
import { sharedDefinitionsOf } from "@/lib/engine/shared/references";
import { KeepExample } from "../inspector/keep-example";
import { Panel, Part, Unanswered } from "../inspector/panel";
import { NO_VIOLATIONS, PayloadEditor } from "../inspector/payload-editor";
import { AgentView } from "./agent-view";
import { RepairSteps } from "./repair-steps";
import type { Simulation } from "./simulation";
import { StartMenu, useStartingPoints } from "./starting-points";

const SCENARIOS = [
  { value: "arguments", label: "Call" },
  { value: "result", label: "Result" },
  { value: "declared", label: "Declared error" },
] as const;

const EDITORS = [
  { value: "json", label: "JSON" },
  { value: "fields", label: "Fields" },
] as const;

interface ScenarioProps {
  input: ContractInput;
  simulation: Simulation;
  onChange: (changes: Partial<Simulation>) => void;
}

/** Plays one side of a tool call, and shows what the agent on the other side is told. */
export function Simulator(props: ScenarioProps): ReactNode {
  const { contract } = props.input;
  const { scenario } = props.simulation;
  const effect = effectOf(contract);

  function body(): ReactNode {
    if (scenario === "declared") return <DeclaredScenario {...props} />;
    if (scenario === "result" && contract.outputSchema === undefined) {
      return (
        <EmptyState compact icon={PackageOpen} title="The result is not described">
          Without an output schema, whatever the server returns reaches the agent unchecked.
        </EmptyState>
      );
    }
    return <PayloadScenario key={scenario} side={scenario} {...props} />;
  }

  return (
    <Panel>
      <div className="flex items-center justify-between gap-2">
        <Segmented
          label="What goes wrong"
          choices={SCENARIOS}
          value={scenario}
          onChange={(next) => props.onChange({ scenario: next })}
        />
        {effect !== "undeclared" && <StatusBadge look={EFFECT_LOOKS[effect]} />}
      </div>
      {body()}
    </Panel>
  );
}

function PayloadScenario({
  input,
  side,
  simulation,
  onChange,
}: ScenarioProps & { side: PayloadSide }): ReactNode {
  const isCall = side === "arguments";
  const points = useStartingPoints(input, side);
  const value = simulation[side] === undefined ? points.first : simulation[side];
  const checked = useEngineJob(
    "validate",
    value === undefined ? undefined : { ...input, side, value },
  );
  if (value === undefined) return <Unanswered error={undefined} />;

  const violations = checked.output ?? NO_VIOLATIONS;
  const { name, annotations } = input.contract;
  const refusal = isCall
    ? refusalOfCall(input.contract, violations)
    : refusalOfResult({ name, isMutation: annotations?.readOnlyHint !== true });
  const editing = {
    value,
    violations,
    onChange: (next: typeof value) => onChange({ [side]: next }),
  };
  const controls = (
    <>
      {isCall && (
        <Segmented
          label="Edit as"
          choices={EDITORS}
          value={simulation.editor}
          onChange={(editor) => onChange({ editor })}
        />
      )}
      <StartMenu
        points={points}
        onPick={(picked) => onChange({ [side]: picked, ...(isCall && { calls: [] }) })}
      />
    </>
  );
  const keep = (
    <KeepExample
      input={input}
      name={`Simulated ${isCall ? "call" : "result"}`}
      side={side}
      value={value}
    />
  );

  return (
    <>
      <Part title={isCall ? "The model sends" : "The server returns"} controls={controls}>
        {isCall && simulation.editor === "fields" ? (
          <ArgumentsForm
            label="Simulated arguments"
            schema={input.contract.inputSchema}
            shared={sharedDefinitionsOf(input.context)}
            {...editing}
          />
        ) : (
          <PayloadEditor label={`Simulated ${side}`} listsViolations={!isCall} {...editing} />
        )}
      </Part>
      {isCall && (
        <RepairSteps
          input={input}
          calls={simulation.calls}
          onSend={() =>
            onChange({ arguments: value, calls: [...simulation.calls, value as JsonObject] })
          }
          onReplay={editing.onChange}
          onRestart={() => onChange({ calls: [] })}
        >
          {keep}
        </RepairSteps>
      )}
      {!checked.output && <Unanswered error={checked.error} />}
      {violations.length > 0 && (
        <AgentView
          error={refusal}
          channel={simulation.channel}
          onChannelChange={(channel) => onChange({ channel })}
        />
      )}
      {checked.output?.length === 0 &&
        (isCall ? (
          <ValidCall input={input} value={value} />
        ) : (
          <Callout tone="success">The result is valid, and reaches the agent as it is.</Callout>
        ))}
    </>
  );
}

function ValidCall({ input, value }: { input: ContractInput; value: JsonValue }): ReactNode {
  const { output: needsConfirmation } = useEngineJob("needsConfirmation", { ...input, value });
  return (
    <Callout tone="success">
      The call is valid
      {needsConfirmation
        ? ". A person must confirm it before it reaches the server."
        : ", and reaches the server."}
    </Callout>
  );
}

function DeclaredScenario({ input, simulation, onChange }: ScenarioProps): ReactNode {
  const { errors = [] } = input.contract;
  const error = errors.find(({ code }) => code === simulation.errorCode) ?? errors[0];
  if (!error) {
    return (
      <EmptyState compact icon={MessageSquareWarning} title="No errors are declared">
        Add them in the form, under Errors, so that an agent knows whether to retry or to stop.
      </EmptyState>
    );
  }
  return (
    <>
      <Part title="The server fails with">
        <ValueSelect
          aria-label="Error code"
          className="font-mono text-xs"
          value={error.code}
          options={optionsOf(errors.map(({ code }) => code))}
          onChange={(code) => onChange({ errorCode: String(code) })}
        />
      </Part>
      <AgentView
        error={error}
        channel={simulation.channel}
        onChannelChange={(channel) => onChange({ channel })}
      />
    </>
  );
}
