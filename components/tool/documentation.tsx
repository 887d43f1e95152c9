import { Check, CircleCheck, CircleX, X } from "lucide-react";
import type { ReactNode } from "react";
import { SchemaDoc } from "@/components/contract/schema-doc";
import { Sentence } from "@/components/contract/sentence";
import { Badge, Status } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { PlainText } from "@/components/ui/plain-text";
import { Name, Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import type {
  Contract,
  DeclaredError,
  Example,
  SharedDefinitions,
} from "@/lib/engine/contract/types";
import { policySentences } from "./policy-sentences";

export function ToolDocumentation({
  contract,
  shared,
}: {
  contract: Contract;
  shared: SharedDefinitions;
}): ReactNode {
  const { inputSchema, outputSchema, examples = [], errors = [], prompts = [] } = contract;
  const policy = policySentences(contract.policy ?? {}, shared);
  return (
    <>
      <SchemaDoc title="Parameters" schema={inputSchema} shared={shared} />
      {outputSchema !== undefined && (
        <SchemaDoc title="Result" schema={outputSchema} shared={shared} />
      )}
      <ListSection title="Examples">
        {examples.map((example, index) => (
          <ExampleRow key={index} example={example} defaultOpen={index === 0} />
        ))}
      </ListSection>
      <ListSection title="Errors">
        {errors.map((error) => (
          <ErrorRow key={error.code} error={error} />
        ))}
      </ListSection>
      <ListSection title="Policy">
        {policy.map((sentence) => (
          <Row key={sentence}>
            <Sentence>{sentence}</Sentence>
          </Row>
        ))}
      </ListSection>
      <ListSection title="Prompts">
        {prompts.map(({ text, selects = true }, index) => (
          <Row key={index}>
            <PlainText className="flex-1">{text}</PlainText>
            <Status
              tone={selects ? "success" : "neutral"}
              icon={selects ? Check : X}
              label={selects ? "Selects it" : "Does not select it"}
              className="text-xs"
            />
          </Row>
        ))}
      </ListSection>
    </>
  );
}

function ListSection({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <Section title={title}>
      <Card>{children}</Card>
    </Section>
  );
}

function ExampleRow({
  example,
  defaultOpen,
}: {
  example: Example;
  defaultOpen: boolean;
}): ReactNode {
  const { name, failsAt } = example;
  const sides = (["arguments", "result"] as const).filter((side) => example[side] !== undefined);
  const summary = (
    <>
      <PlainText className="flex-1">{name}</PlainText>
      {failsAt === undefined ? (
        <Status tone="success" icon={CircleCheck} label="Accepted" className="text-xs leading-5" />
      ) : (
        <Status tone="danger" icon={CircleX} label="Refused" className="text-xs leading-5" />
      )}
    </>
  );
  return (
    <Disclosure summary={summary} defaultOpen={defaultOpen}>
      <div className="grid auto-cols-fr gap-3 md:grid-flow-col">
        {sides.map((side) => (
          <figure key={side} className="min-w-0">
            <figcaption className="mb-1 font-medium text-faint text-xs capitalize">
              {side}
            </figcaption>
            <JsonView
              value={example[side]}
              marks={
                failsAt !== undefined && side === sides.at(-1)
                  ? [{ pointer: failsAt, message: `Refused at ${failsAt || "the root"}` }]
                  : []
              }
            />
          </figure>
        ))}
      </div>
    </Disclosure>
  );
}

function ErrorRow({ error }: { error: DeclaredError }): ReactNode {
  return (
    <div className="flex flex-col gap-1 px-4 py-2.5">
      <p className="flex items-center gap-2">
        <Name>{error.code}</Name>
        <Badge className="capitalize">{error.class}</Badge>
      </p>
      <PlainText className="text-muted">{error.message}</PlainText>
      {error.next && <PlainText className="text-faint text-xs">{`Next: ${error.next}`}</PlainText>}
    </div>
  );
}
