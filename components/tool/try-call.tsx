"use client";

import clsx from "clsx";
import { CircleCheck, CircleX, FlaskConical } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionForm } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { ArgumentsForm } from "@/components/contract/arguments-form";
import { Sentence } from "@/components/contract/sentence";
import { Status, type StatusLook } from "@/components/ui/badge";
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
import { readText } from "@/lib/engine/design/draft-text";
import { type JsonValue, jsonEqual } from "@/lib/engine/json/value";
import { excerptOf } from "@/lib/engine/text/phrases";
import { useSampleArguments } from "./use-sample-arguments";

type Attempt = OutputOf<typeof validatePayload> & { payload: JsonValue; environment?: string };

const lookOf = ({ valid }: Attempt): StatusLook =>
  valid
    ? { tone: "success", icon: CircleCheck, label: "Accepted" }
    : { tone: "danger", icon: CircleX, label: "Refused" };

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
  const [environment = environments.at(-1), setEnvironment] = useState<string>();
  const [attempts, setAttempts] = useState<Attempt[]>([]);
  const action = useAction(validatePayload, {
    inlineError: true,
    refresh: false,
    onSuccess: (verdict, { arguments: payload = null, env }) =>
      setAttempts([...attempts, { ...verdict, payload, environment: env }]),
  });
  if (environments.length === 0)
    return <EmptyState icon={FlaskConical} title="No environment serves this tool" />;

  const { value, error: syntaxError } = readText(text);
  const latest = attempts.at(-1);
  const isLatest = jsonEqual(latest?.payload, value) && latest?.environment === environment;
  const verdict = isLatest ? latest : undefined;
  const check = (): void => {
    if (value !== undefined)
      action.mutate({ name: server, tool: contract.name, env: environment, arguments: value });
  };

  return (
    <>
      <ActionForm
        action={action}
        onSubmit={check}
        footer={
          <div className="sticky bottom-0 -my-3 flex flex-wrap items-center gap-2 bg-surface py-3">
            <Button
              type="submit"
              variant="primary"
              busy={action.isPending}
              disabled={value === undefined}
            >
              Check this call
            </Button>
            <Select
              aria-label="Environment"
              value={environment}
              onChange={({ target }) => setEnvironment(target.value)}
            >
              <Options values={environments} />
            </Select>
            {verdict && <Status {...lookOf(verdict)} />}
            <span className="text-faint text-xs">
              Checked against what is in service. The tool is not called.
            </span>
          </div>
        }
      >
        <div className="grid items-start gap-4 **:scroll-mb-16 lg:grid-cols-[3fr_2fr]">
          <div
            inert={!!syntaxError}
            className={clsx("flex min-w-0 flex-col gap-1.5", syntaxError && "opacity-50")}
          >
            <span className="font-medium text-xs">Fields</span>
            <ArgumentsForm
              label="Fields"
              schema={contract.inputSchema}
              shared={shared}
              value={value ?? {}}
              violations={verdict?.violations ?? []}
              onChange={(next) => setText(textOf(next))}
            />
          </div>
          <Field label="Arguments" error={syntaxError?.message} className="top-4 lg:sticky">
            <Textarea
              value={text}
              onChange={({ target }) => setText(target.value)}
              rows={10}
              spellCheck={false}
              className="field-sizing-content max-h-[70dvh] min-h-52 font-mono text-xs leading-5"
            />
          </Field>
        </div>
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
  const { violations, payload } = attempt;
  const summary = (
    <>
      <Status {...lookOf(attempt)} className="w-20" />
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
