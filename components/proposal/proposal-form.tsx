"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ActionForm, type FormValues } from "@/components/api/action-form";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { ForAuthors } from "@/components/shell/for-authors";
import { paths } from "@/components/shell/paths";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { saveEdit } from "@/lib/api/operations/changes";
import type { Subject } from "@/lib/engine/contract/subject";
import { parseJson } from "@/lib/engine/json/parse";
import type { JsonValue } from "@/lib/engine/json/value";
import type { RemoteDraft } from "./remote-draft";
import { useAddressedDraft } from "./use-addressed-draft";
import { useOpenChange } from "./use-open-change";

/** Gives a form the document to start from: the edit under way, or else what is published. */
export function WithDraft<Document>(props: {
  subject: Subject;
  children: (document: Document | undefined, draft: RemoteDraft) => ReactNode;
}): ReactNode {
  const { query, hasEnded } = useAddressedDraft(props.subject);
  if (hasEnded) return null;
  return (
    <ForAuthors>
      <Loaded query={query}>
        {(draft) => {
          const document = draft.edit?.text
            ? parseJson(draft.edit.text)
            : draft.published?.document;
          return props.children(document as Document | undefined, draft);
        }}
      </Loaded>
    </ForAuthors>
  );
}

interface ProposalFormProps {
  subject: Subject;
  draft: RemoteDraft;
  /** The title of the change request, unless the author types another. */
  title: string;
  documentOf: (values: FormValues) => JsonValue;
  disabled?: boolean;
  children: ReactNode;
}

/** Saves a form into the change request that it was opened in, or else opens one. */
export function ProposalForm({
  subject,
  draft: { change, edit, published },
  ...props
}: ProposalFormProps): ReactNode {
  const router = useRouter();
  const open = useOpenChange();
  const save = useAction(saveEdit, {
    inlineError: true,
    onSuccess: (_, { number }) => router.push(paths.change(number)),
  });
  const action = change ? save : open;

  function submit(values: FormValues): void {
    const proposed = {
      ...subject,
      document: props.documentOf(values),
      baseline: edit ? undefined : (published?.baseline ?? null),
    };
    if (change) save.mutate({ ...proposed, number: change.number, revision: edit?.revision ?? 0 });
    else open.mutate({ title: values.optional("title") ?? props.title, edits: [proposed] });
  }

  return (
    <ActionForm
      action={action}
      onSubmit={submit}
      className="gap-6!"
      footer={
        <div className="flex flex-wrap items-end justify-end gap-2 border-t pt-5">
          {!change && (
            <Field label="Title of the change request" className="grow basis-full sm:basis-64">
              <Input name="title" placeholder={props.title} maxLength={200} />
            </Field>
          )}
          <Button onClick={() => router.back()}>Cancel</Button>
          <Button type="submit" variant="primary" busy={action.isPending} disabled={props.disabled}>
            {change ? `Save to #${change.number}` : "Open change request"}
          </Button>
        </div>
      }
    >
      {props.children}
    </ActionForm>
  );
}
