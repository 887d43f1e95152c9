import type { ReactNode } from "react";
import { Card } from "@/components/ui/section";
import { Segmented } from "@/components/ui/tabs";
import { FormSection } from "./form-section";
import { usePlace } from "./use-place";

const HINTS = [
  { key: "readOnlyHint", label: "Read-only", meaning: "It changes nothing." },
  { key: "destructiveHint", label: "Destructive", meaning: "It may delete or overwrite." },
  {
    key: "idempotentHint",
    label: "Idempotent",
    meaning: "The same call twice does no more than once.",
  },
  { key: "openWorldHint", label: "Open world", meaning: "It reaches systems beyond your own." },
];

const ANSWERS = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
  { value: "unset", label: "Not said" },
];

export function BehaviourSection(): ReactNode {
  return (
    <FormSection
      title="Behaviour"
      description="MCP's annotations. Clients use them to decide when to ask the user."
    >
      <Card>
        {HINTS.map(({ key, ...wording }) => (
          <Hint key={key} pointer={`/annotations/${key}`} {...wording} />
        ))}
      </Card>
    </FormSection>
  );
}

function Hint(props: { pointer: string; label: string; meaning: string }): ReactNode {
  const { value, set } = usePlace(props.pointer);
  return (
    <div className="flex min-h-10 items-center gap-3 py-1.5 pr-1.5 pl-3">
      <span className="w-22 shrink-0 font-medium">{props.label}</span>
      <span className="min-w-0 flex-1 text-faint text-xs">{props.meaning}</span>
      <Segmented
        label={props.label}
        choices={ANSWERS}
        value={typeof value === "boolean" ? String(value) : "unset"}
        onChange={(answer) => set(answer === "unset" ? undefined : answer === "true")}
      />
    </div>
  );
}
