"use client";

import { CircleCheck, CircleX, FlaskConical } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionForm } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { Sentence } from "@/components/contract/sentence";
import { Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Field, Options, Select, Textarea } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Name } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { EmptyState } from "@/components/ui/states";
import type { OutputOf } from "@/lib/api/operations/define";
import { validatePayload } from "@/lib/api/operations/manifests";
import type { Contract, SharedDefinitions } from "@/lib/engine/contract/types";
import { parseJson } from "@/lib/engine/json/parse";
import type { JsonValue } from "@/lib/engine/json/value";
import { excerptOf } from "@/lib/engine/text/phrases";
import { useSampleArguments } from "./use-sample-arguments";

type Attempt = OutputOf<typeof validatePayload> & { payload: JsonValue };

const textOf = (payload: JsonValue): string => JSON.stringify(payload, null, 2);

/** Puts arguments to the registry's own validator. The tool itself is never called. */
export function TryCall({
  server,
  contract,
  shared,
  environments,
}: {
  server: string;
  contract: Contract;
  shared: SharedDefinitions;
  environments: string[];
}): ReactNode {
  const sample = useSampleArguments(contract, shared);
  const [text = textOf(sample), setText] = useState<string>();
  const [syntaxFault, setSyntaxFault] = useState<string>();
  const [attempts, setAttempts] = useState<Attempt[]>([]);
  const action = useAction(validatePayload, {
    inlineError: true,
    refresh: false,
    onSuccess: (verdict, input) =>
      setAttempts([...attempts, { ...verdict, payload: input.arguments ?? null }]),
  });
  if (environments.length === 0)
    return <EmptyState icon={FlaskConical} title="No environment serves this tool" />;

  function check(env: string): void {
    try {
      action.mutate({ name: server, tool: contract.name, env, arguments: parseJson(text) });
      setSyntaxFault(undefined);
    } catch (error) {
      setSyntaxFault((error as Error).message);
    }
  }

  return (
    <>
      <ActionForm
        action={action}
        onSubmit={({ text }) => check(text("environment"))}
        footer={
          <div className="flex gap-2">
            <Button type="submit" variant="primary" busy={action.isPending}>
              Check this call
            </Button>
            <Select name="environment" aria-label="Environment" defaultValue={environments.at(-1)}>
              <Options values={environments} />
            </Select>
          </div>
        }
      >
        <Field
          label="Arguments"
          hint="Checked against what is in service. The tool is not called."
          error={syntaxFault}
        >
          <Textarea
            value={text}
            onChange={({ target }) => setText(target.value)}
            rows={10}
            spellCheck={false}
            className="font-mono text-xs leading-5"
          />
        </Field>
      </ActionForm>
      {attempts.length > 0 && (
        <Section title="Attempts" count={attempts.length}>
          <Card aria-live="polite">
            {attempts
              .map((attempt, index) => (
                <AttemptRow
                  key={`${index} of ${attempts.length}`}
                  attempt={attempt}
                  defaultOpen={index === attempts.length - 1}
                  onEdit={() => setText(textOf(attempt.payload))}
                />
              ))
              .reverse()}
          </Card>
        </Section>
      )}
    </>
  );
}

function AttemptRow({
  attempt,
  defaultOpen,
  onEdit,
}: {
  attempt: Attempt;
  defaultOpen: boolean;
  onEdit: () => void;
}): ReactNode {
  const { valid, violations, payload } = attempt;
  const summary = (
    <>
      <Status
        tone={valid ? "success" : "danger"}
        icon={valid ? CircleCheck : CircleX}
        label={valid ? "Accepted" : "Refused"}
        className="w-20"
      />
      <Name className="font-normal text-faint leading-5">{excerptOf(payload, 200)}</Name>
    </>
  );
  return (
    <Disclosure summary={summary} defaultOpen={defaultOpen}>
      {violations.map(({ pointer, message }) => (
        <p key={pointer + message} className="border-danger border-l-2 pl-2.5">
          <Sentence>{message}</Sentence>
        </p>
      ))}
      <JsonView value={payload} marks={violations.map(({ pointer }) => ({ pointer }))} />
      <Button size="sm" className="self-start" onClick={onEdit}>
        Edit and try again
      </Button>
    </Disclosure>
  );
}
