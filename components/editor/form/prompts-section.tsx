import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Card } from "@/components/ui/section";
import { Segmented } from "@/components/ui/tabs";
import { listOr, textOr, withKey } from "@/lib/engine/design/object-edits";
import { WorstProblem } from "../problem-list";
import { AddRow, FormSection } from "./form-section";
import { usePlace } from "./use-place";

const SELECTION = [
  { value: "yes", label: "This tool" },
  { value: "no", label: "Another" },
];

export function PromptsSection(): ReactNode {
  const { value, set } = usePlace("/prompts");
  const prompts = listOr(value);
  return (
    <FormSection
      title="Prompts"
      count={prompts.length || undefined}
      description="Requests in users' words, and which tool each should select."
    >
      <Card>
        {prompts.map((_, index) => (
          <PromptRow key={`/prompts/${index}`} index={index} />
        ))}
        <AddRow onClick={() => set([...prompts, { text: "" }])}>Add prompt</AddRow>
      </Card>
    </FormSection>
  );
}

function PromptRow({ index }: { index: number }): ReactNode {
  const pointer = `/prompts/${index}`;
  const { object, set, update } = usePlace(pointer);
  const label = `Prompt ${index + 1}`;
  return (
    <div className="flex items-center gap-2 p-1">
      <Input
        aria-label={label}
        autoFocus={object.text === ""}
        placeholder="What a user might ask"
        value={textOr(object.text)}
        onChange={({ target }) => update((prompt) => withKey(prompt, "text", target.value))}
        className="flex-1 not-hover:border-transparent shadow-none!"
      />
      <WorstProblem within={pointer} />
      <Segmented
        label={`${label} selects`}
        choices={SELECTION}
        value={object.selects === false ? "no" : "yes"}
        onChange={(answer) =>
          update((prompt) => withKey(prompt, "selects", answer === "no" ? false : undefined))
        }
      />
      <IconButton
        icon={Trash2}
        label={`Remove prompt ${index + 1}`}
        onClick={() => set(undefined)}
      />
    </div>
  );
}
