import { useMutation } from "@tanstack/react-query";
import {
  Bug,
  CircleCheck,
  CircleDashed,
  CircleX,
  FlaskConical,
  Plus,
  Sparkles,
} from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { toast } from "sonner";
import type { ExampleKind } from "@/components/engine-worker/jobs/generate";
import type { ContractInput, ExampleVerdict } from "@/components/engine-worker/jobs/verify";
import { runJob } from "@/components/engine-worker/run-job";
import { Status } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { EmptyState } from "@/components/ui/states";
import { addExamples, hasExampleOf } from "@/lib/engine/design/examples";
import { listOr } from "@/lib/engine/design/object-edits";
import { countOf } from "@/lib/engine/text/phrases";
import { useDesigner, useDesignerActions, useDocument } from "../designer-context";
import { ExampleRow } from "./example-row";
import { Panel } from "./panel";

const GENERATORS = {
  valid: { icon: Sparkles, label: "Generate valid", noun: "valid example" },
  mistakes: { icon: Bug, label: "Generate mistakes", noun: "likely mistake" },
};

interface ExamplesPanelProps {
  /** Absent while the draft is not sound enough to generate from. */
  input: ContractInput | undefined;
  verdicts: ExampleVerdict[] | undefined;
}

/** It renders for a verdict, and not also for the keystroke before it. */
export const ExamplesPanel = memo(function ExamplesPanel({
  input,
  verdicts,
}: ExamplesPanelProps): ReactNode {
  const { syntaxError } = useDesigner();
  const { change } = useDesignerActions();
  const examples = useDocument((document) => listOr(document.examples));
  const [openIndex, setOpenIndex] = useState<number | undefined>(0);

  function addBlank(): void {
    change((contract) => addExamples(contract, [{ name: "New example", arguments: {} }]));
    setOpenIndex(examples.length);
  }

  const generators = (
    <>
      <GenerateButton kind="valid" input={input} />
      <GenerateButton kind="mistakes" input={input} />
    </>
  );
  if (examples.length === 0) {
    const actions = (
      <>
        {generators}
        <Button size="sm" icon={Plus} onClick={addBlank}>
          Add example
        </Button>
      </>
    );
    return (
      <EmptyState icon={FlaskConical} title="No examples yet" action={actions}>
        Examples are the contract's tests. They run as you type, and again in review.
      </EmptyState>
    );
  }
  return (
    <Panel>
      <div className="flex flex-wrap items-center gap-1.5">
        <span role="status" aria-label="Examples" className="mr-auto flex text-xs">
          <Tally verdicts={verdicts} />
        </span>
        {generators}
        <IconButton icon={Plus} label="Add example" onClick={addBlank} />
      </div>
      <Card inert={syntaxError !== undefined}>
        <ShowMore items={examples} first={50}>
          {(shown) =>
            shown.map((_, index) => (
              <ExampleRow
                key={index}
                index={index}
                verdict={verdicts?.[index]}
                isOpen={index === openIndex}
                onToggle={() => setOpenIndex(index === openIndex ? undefined : index)}
              />
            ))
          }
        </ShowMore>
      </Card>
    </Panel>
  );
});

function Tally({ verdicts }: Pick<ExamplesPanelProps, "verdicts">): ReactNode {
  if (!verdicts) return <Status tone="neutral" icon={CircleDashed} label="Not run" />;
  const failing = verdicts.filter(({ passed }) => !passed).length;
  return failing > 0 ? (
    <Status tone="danger" icon={CircleX} label={`${failing} of ${verdicts.length} failing`} />
  ) : (
    <Status tone="success" icon={CircleCheck} label={`${verdicts.length} passing`} />
  );
}

function GenerateButton({
  kind,
  input,
}: {
  kind: ExampleKind;
  input: ContractInput | undefined;
}): ReactNode {
  const { change } = useDesignerActions();
  const { icon, label, noun } = GENERATORS[kind];
  const generation = useMutation({
    networkMode: "always",
    mutationFn: (from: ContractInput) => runJob("generate", { ...from, kind, side: "arguments" }),
    onSuccess: (generated) =>
      change((contract) => {
        const added = generated.filter(
          (example) => !hasExampleOf(contract, "arguments", example.arguments ?? null),
        );
        if (added.length > 0) toast.success(`Added ${countOf(added.length, noun)}.`);
        else
          toast(
            generated.length > 0
              ? `Every ${noun} that was found is here already.`
              : `No ${noun} was found.`,
          );
        return addExamples(contract, added);
      }),
    onError: (error) => toast.error(error.message),
  });
  return (
    <Button
      size="sm"
      icon={icon}
      busy={generation.isPending}
      disabled={!input}
      onClick={() => input && generation.mutate(input)}
    >
      {label}
    </Button>
  );
}
