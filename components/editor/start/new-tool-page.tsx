"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionForm } from "@/components/api/action-form";
import { api } from "@/components/api/client";
import { ServerNameInput } from "@/components/server/server-name-input";
import { ForAuthors } from "@/components/shell/for-authors";
import { Page } from "@/components/shell/page";
import { editPathOf, withQuery } from "@/components/shell/paths";
import { useUrlChoice, useUrlValue } from "@/components/shell/url-state";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Tabs } from "@/components/ui/tabs";
import type { Edit } from "@/lib/api/operations/change-shapes";
import { createChange, getDraft } from "@/lib/api/operations/changes";
import { type Subject, subjectKey } from "@/lib/engine/contract/subject";
import type { Contract, SharedDefinitions } from "@/lib/engine/contract/types";
import { useDefinitionSource, useSamplesSource, useTemplateSource } from "./sources";

const SOURCES = [
  { value: "template", label: "From a template" },
  { value: "definition", label: "Paste a definition" },
  { value: "samples", label: "From sample payloads" },
] as const;

interface NewTool {
  server: string;
  contract: Contract;
  types?: SharedDefinitions;
}

function subjectOf({ server, contract }: NewTool): Subject {
  return { kind: "tool", server, name: contract.name };
}

/** Saves the contract as a draft of its own, and gives that draft's number. */
async function startDraft(tool: NewTool): Promise<number | null> {
  const { server, contract, types = {} } = tool;
  const subject = subjectOf(tool);
  const { published, change } = await api.call(getDraft, { key: subjectKey(subject) });
  if (published) throw new Error(`${server} already has a tool named ${contract.name}.`);
  if (change) throw new Error(`Your draft #${change.number} already has a tool of this name.`);
  const edits: Edit[] = [
    { ...subject, document: contract, baseline: null },
    ...Object.entries(types).map(
      ([name, document]): Edit => ({ kind: "type", name, document, baseline: null }),
    ),
  ];
  return (await api.call(createChange, { draft: true, title: `Add ${contract.name}`, edits }))
    .changeRequest;
}

export function NewToolPage(): ReactNode {
  return (
    <Page title="New contract" parents={[{ label: "Tools", href: "/tools" }]}>
      <ForAuthors>
        <NewToolForm />
      </ForAuthors>
    </Page>
  );
}

function NewToolForm(): ReactNode {
  const router = useRouter();
  const [server, setServer] = useState(useUrlValue("server")[0] ?? "");
  const [typedName, setTypedName] = useState<string>();
  const [chosen, choose] = useUrlChoice("from", SOURCES);
  const sources = {
    template: useTemplateSource(),
    definition: useDefinitionSource(),
    samples: useSamplesSource(),
  };
  const source = sources[chosen];
  const name = typedName ?? source.contract?.name ?? "";
  const contract = source.contract && { ...source.contract, name: name.trim() };

  const creation = useMutation({
    mutationFn: startDraft,
    onSuccess: (change, tool) =>
      router.push(
        withQuery(editPathOf(subjectOf(tool)), {
          change: change ?? undefined,
          view: "form",
        }),
      ),
  });
  const isCreating = creation.isPending || creation.isSuccess;

  return (
    <div className="grid items-start gap-8 lg:grid-cols-2">
      <div className="flex min-w-0 flex-col gap-5">
        <Tabs
          label="Start"
          choices={SOURCES}
          value={chosen}
          onChange={choose}
          panelClassName="flex flex-col gap-4 pt-4"
        >
          {source.controls}
        </Tabs>
        <ActionForm
          className="border-t pt-5"
          action={{ isPending: isCreating, error: creation.error }}
          onSubmit={() =>
            contract && creation.mutate({ server: server.trim(), contract, types: source.types })
          }
          footer={
            <div className="flex items-center gap-3">
              <Button type="submit" variant="primary" busy={isCreating} disabled={!contract}>
                Create draft
              </Button>
              <span className="text-faint text-xs">No agent sees it until it is published.</span>
            </div>
          }
        >
          <div className="grid gap-3 sm:grid-cols-2">
            <Field label="Server" hint="A new name creates the server.">
              <ServerNameInput value={server} onChange={({ target }) => setServer(target.value)} />
            </Field>
            <Field label="Tool name" hint="A verb and a noun, such as get_order.">
              <Input
                required
                value={name}
                onChange={({ target }) => setTypedName(target.value)}
                className="font-mono text-xs"
                spellCheck={false}
              />
            </Field>
          </div>
        </ActionForm>
      </div>
      <section aria-label="Preview" className="flex min-w-0 flex-col">
        <h2 className="font-medium text-muted leading-9">Preview</h2>
        {contract ? (
          <JsonView value={contract} maxLines={30} />
        ) : (
          <p className="grid h-72 place-items-center rounded-md border border-dashed text-faint">
            The contract appears here.
          </p>
        )}
      </section>
    </div>
  );
}
