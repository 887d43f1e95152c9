import { Plus, Trash2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { objectOr } from "@/lib/engine/design/object-edits";
import { useDocument } from "../designer-context";
import { ProblemsAt } from "../problem-list";
import { RulesSection } from "../rules/rules-section";
import { BehaviourSection } from "./behaviour-section";
import { TextControl } from "./controls";
import { ErrorsSection } from "./errors-section";
import { FieldList } from "./field-list";
import { anchorOf, FormPage, FormSection } from "./form-section";
import { PolicySection } from "./policy-section";
import { PromptsSection } from "./prompts-section";
import {
  ClosedCheckbox,
  ObjectMembers,
  OtherKeywords,
  SchemaDetails,
  SchemaEditor,
} from "./schema-details";
import { usePlaceWriter } from "./use-place";

const OUTLINE = ["About", "Arguments", "Rules", "Result", "Errors", "Policy", "Prompts"];

export function FormOutline(): ReactNode {
  function goTo(title: string): void {
    const section = document.getElementById(anchorOf(title));
    section?.scrollIntoView();
    section?.focus({ preventScroll: true });
  }
  return (
    <nav
      aria-label="Parts of the form"
      className="ml-1 flex overflow-x-auto [scrollbar-width:none]"
    >
      {OUTLINE.map((title) => (
        <Button
          key={title}
          size="sm"
          variant="ghost"
          className="px-1.5! font-normal! -outline-offset-2"
          onClick={() => goTo(title)}
        >
          {title}
        </Button>
      ))}
    </nav>
  );
}

/** Each part follows its own place in the draft, so a keystroke renders only what it changes. */
export const ContractForm = memo(function ContractForm(): ReactNode {
  return (
    <FormPage>
      <FormSection title="About">
        <div className="grid @md:grid-cols-2 gap-3">
          <TextControl pointer="/name" label="Tool name" look="code" required />
          <TextControl pointer="/title" label="Title" placeholder="For people; optional" />
          <TextControl
            pointer="/description"
            label="Description"
            look="paragraph"
            placeholder="What it does, and when to use it. A model chooses the tool by this."
            className="col-span-full"
          />
          <ProblemsAt pointer="/description" className="col-span-full" />
        </div>
      </FormSection>
      <FormSection title="Arguments" action={<ClosedCheckbox pointer="/inputSchema" />}>
        <FieldList root="/inputSchema" pointer="/inputSchema" Details={SchemaDetails} />
        <OtherKeywords pointer="/inputSchema" hasRules />
      </FormSection>
      <RulesSection root="/inputSchema" owner="/inputSchema" Details={SchemaDetails} />
      <ResultSection />
      <BehaviourSection />
      <ErrorsSection />
      <PolicySection />
      <PromptsSection />
      <FormSection
        title="Deprecation"
        description="Fill these in to retire the tool. The model is told both."
      >
        <div className="grid @md:grid-cols-2 gap-3">
          <TextControl pointer="/deprecated/successor" label="Successor" look="code" />
          <TextControl pointer="/deprecated/sunset" label="Sunset date" look="date" />
        </div>
      </FormSection>
    </FormPage>
  );
});

function ResultSection(): ReactNode {
  const place = { root: "/outputSchema", pointer: "/outputSchema" };
  const { set } = usePlaceWriter(place.pointer);
  const isDescribed = useDocument(({ outputSchema }) => outputSchema !== undefined);
  const isObject = useDocument(({ outputSchema }) => objectOr(outputSchema).type === "object");
  const action = !isDescribed ? (
    <Button size="sm" icon={Plus} onClick={() => set({ type: "object", properties: {} })}>
      Describe the result
    </Button>
  ) : (
    <IconButton icon={Trash2} label="Remove the result's schema" onClick={() => set(undefined)} />
  );
  return (
    <FormSection
      title="Result"
      description="What the tool returns. Gateways check it before the agent reads it."
      action={action}
    >
      {isDescribed &&
        (isObject ? (
          <div className="flex flex-col gap-3">
            <ObjectMembers {...place} />
            <OtherKeywords pointer={place.pointer} hasRules />
          </div>
        ) : (
          <SchemaEditor {...place} label="The result is" />
        ))}
    </FormSection>
  );
}

export const TypeForm = memo(function TypeForm(): ReactNode {
  return (
    <FormPage>
      <FormSection title="Shape">
        <SchemaEditor root="" pointer="" label="Type" />
      </FormSection>
    </FormPage>
  );
});
