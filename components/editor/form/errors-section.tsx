import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/section";
import type { ErrorClass } from "@/lib/engine/contract/types";
import { listOr, objectOr, textOr, unusedName } from "@/lib/engine/design/object-edits";
import { SelectControl, TextControl } from "./controls";
import { AddRow, FormSection } from "./form-section";
import { usePlace } from "./use-place";

const CLASS_OPTIONS: { value: ErrorClass; label: string }[] = [
  { value: "validation", label: "Validation: repair the call" },
  { value: "transient", label: "Transient: retry later" },
  { value: "business", label: "Business: stop" },
  { value: "permission", label: "Permission: stop" },
];

export function ErrorsSection(): ReactNode {
  const { value, set } = usePlace("/errors");
  const errors = listOr(value);
  const codes = errors.map((error) => textOr(objectOr(error).code));
  const blank = {
    code: unusedName("not_found", codes),
    message: "Nothing was found.",
    class: "business",
  };
  return (
    <FormSection
      title="Errors"
      count={errors.length || undefined}
      description="How the tool can fail, and what the agent should do about it."
    >
      <Card>
        {codes.map((code, index) => {
          const pointer = `/errors/${index}`;
          return (
            <fieldset
              key={pointer}
              aria-label={`Error ${index + 1}`}
              className="flex min-w-0 gap-1 p-3 pr-1"
            >
              <div className="grid min-w-0 flex-1 @md:grid-cols-2 gap-3">
                <TextControl pointer={`${pointer}/code`} label="Code" look="code" required />
                <SelectControl pointer={`${pointer}/class`} label="Class" options={CLASS_OPTIONS} />
                <TextControl
                  pointer={`${pointer}/message`}
                  label="Message"
                  look="paragraph"
                  required
                />
                <TextControl pointer={`${pointer}/next`} label="What to do next" look="paragraph" />
              </div>
              <IconButton
                icon={Trash2}
                label={`Remove ${code}`}
                className="mt-6.5"
                onClick={() => set(errors.toSpliced(index, 1))}
              />
            </fieldset>
          );
        })}
        <AddRow onClick={() => set([...errors, blank])}>Add error</AddRow>
      </Card>
    </FormSection>
  );
}
