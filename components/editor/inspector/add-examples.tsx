import { useMutation } from "@tanstack/react-query";
import { Bug, Plus, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import type { ExampleKind } from "@/components/engine-worker/jobs/generate";
import type { ContractInput } from "@/components/engine-worker/jobs/verify";
import { runJob } from "@/components/engine-worker/run-job";
import { type PageCommand, usePageCommands } from "@/components/shell/page-commands";
import { Button } from "@/components/ui/button";
import type { Example } from "@/lib/engine/contract/types";
import { addExamples, hasExampleOf } from "@/lib/engine/design/examples";
import { listOr } from "@/lib/engine/design/object-edits";
import type { JsonObject } from "@/lib/engine/json/value";
import { countOf } from "@/lib/engine/text/phrases";
import { useDesignerActions } from "../designer-context";

const GENERATORS = {
  valid: { icon: Sparkles, label: "Generate valid", noun: "valid example" },
  mistakes: { icon: Bug, label: "Generate mistakes", noun: "likely mistake" },
};

/** `input` is absent while the draft is not sound enough to generate from. */
type Source = { input: ContractInput | undefined };

function addUnknown(contract: JsonObject, generated: Example[], noun: string): JsonObject {
  const added = generated.filter(
    (example) => !hasExampleOf(contract, "arguments", example.arguments ?? null),
  );
  if (added.length > 0) toast.success(`Added ${countOf(added.length, noun)}.`);
  else if (generated.length > 0) toast(`Every ${noun} that was found is here already.`);
  else toast(`No ${noun} was found.`);
  return addExamples(contract, added);
}

function useGenerator(
  kind: ExampleKind,
  input: Source["input"],
): PageCommand & { isBusy: boolean } {
  const { change } = useDesignerActions();
  const { icon, label, noun } = GENERATORS[kind];
  const { mutate, isPending } = useMutation({
    mutationFn: (from: ContractInput) => runJob("generate", { ...from, kind, side: "arguments" }),
    onSuccess: (generated) => change((contract) => addUnknown(contract, generated, noun)),
    onError: (error) => toast.error(error.message),
  });
  return { icon, label, isBusy: isPending, run: () => input && mutate(input) };
}

/** Adds an empty example, and tells `onAdd` its index. */
export function useBlankExample(onAdd: (index: number) => void): PageCommand {
  const { change, parsed } = useDesignerActions();
  function run(): void {
    onAdd(listOr(parsed.read().document.examples).length);
    change((contract) => addExamples(contract, [{ name: "New example", arguments: {} }]));
  }
  return { label: "Add example", icon: Plus, run };
}

export function GenerateButton({ kind, input }: Source & { kind: ExampleKind }): ReactNode {
  const { icon, label, isBusy, run } = useGenerator(kind, input);
  return (
    <Button size="sm" icon={icon} busy={isBusy} disabled={!input} onClick={run}>
      {label}
    </Button>
  );
}

interface ExampleCommandsProps extends Source {
  /** Shows the examples, with one of them open if it is given an index. */
  onShow: (index?: number) => void;
}

/** Keeps the ways to add examples in the palette, whichever panel is open. */
export function ExampleCommands({ input, onShow }: ExampleCommandsProps): ReactNode {
  const blank = useBlankExample(onShow);
  const generators = [useGenerator("valid", input), useGenerator("mistakes", input)].map(
    ({ icon, label, run }) => ({
      icon,
      label,
      run(): void {
        onShow();
        run();
      },
    }),
  );
  usePageCommands(input ? [blank, ...generators] : [blank]);
  return null;
}
