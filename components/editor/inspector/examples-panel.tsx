import { CircleCheck, CircleDashed, CircleX, FlaskConical } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { ContractInput, ExampleVerdict } from "@/components/engine-worker/jobs/verify";
import { Status } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { EmptyState } from "@/components/ui/states";
import { listOr } from "@/lib/engine/design/object-edits";
import { useDesigner, useDocument } from "../designer-context";
import { GenerateButton, useBlankExample } from "./add-examples";
import { ExampleRow } from "./example-row";
import { Panel } from "./panel";

const EXAMPLES_SHOWN_AT_FIRST = 50;

interface ExamplesPanelProps {
  /** Absent while the draft is not sound enough to generate from. */
  input: ContractInput | undefined;
  verdicts: ExampleVerdict[] | undefined;
  openIndex: number | undefined;
  onOpen: (index: number | undefined) => void;
}

/** It renders for a verdict, and not also for the keystroke before it. */
export const ExamplesPanel = memo(function ExamplesPanel({
  input,
  verdicts,
  openIndex,
  onOpen,
}: ExamplesPanelProps): ReactNode {
  const { syntaxError } = useDesigner();
  const examples = useDocument((document) => listOr(document.examples));
  const blank = useBlankExample(onOpen);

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
        <Button size="sm" icon={blank.icon} onClick={blank.run}>
          {blank.label}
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
        <span className="flex items-center gap-1.5">
          {generators}
          <IconButton icon={blank.icon} label={blank.label} onClick={blank.run} />
        </span>
      </div>
      <Card inert={syntaxError !== undefined}>
        <ShowMore items={examples} first={Math.max(EXAMPLES_SHOWN_AT_FIRST, (openIndex ?? 0) + 1)}>
          {(shown) =>
            shown.map((_, index) => (
              <ExampleRow
                key={index}
                index={index}
                verdict={verdicts?.[index]}
                isOpen={index === openIndex}
                onToggle={() => onOpen(index === openIndex ? undefined : index)}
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
