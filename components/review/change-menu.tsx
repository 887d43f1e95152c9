"use client";

import { GitPullRequestClosed, GitPullRequestDraft, Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { ToolSearch } from "@/components/catalogue/tool-search";
import { SubjectName } from "@/components/contract/subject-name";
import { CommandMenu } from "@/components/shell/command-menu";
import { editPathOf } from "@/components/shell/paths";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Textarea } from "@/components/ui/field";
import { RowLink } from "@/components/ui/row";
import { updateChange } from "@/lib/api/operations/changes";
import { useReview } from "./review-state";

export function ChangeMenu(): ReactNode {
  const { number, status, title, description } = useReview().change;
  const [isEditing, setEditing] = useState(false);
  const [isAdding, setAdding] = useState(false);
  const move = useAction(updateChange);
  const edit = useAction(updateChange, { inlineError: true, onSuccess: () => setEditing(false) });
  return (
    <>
      <CommandMenu
        commands={[
          { label: "Edit title and description", icon: Pencil, run: () => setEditing(true) },
          { label: "Edit another tool in this request", icon: Plus, run: () => setAdding(true) },
          status !== "draft" && {
            label: "Convert to draft",
            icon: GitPullRequestDraft,
            run: () => move.mutate({ number, state: "draft" }),
          },
          {
            label: "Close without publishing",
            icon: GitPullRequestClosed,
            danger: true,
            run: () => move.mutate({ number, state: "closed" }),
          },
        ]}
      />
      {isAdding && (
        <Dialog
          title="Edit another tool"
          description={`Its edit is checked, reviewed and published together with the rest of #${number}.`}
          onClose={() => setAdding(false)}
        >
          <ToolSearch label="Find a tool">
            {(tool) => (
              <RowLink href={editPathOf(tool, number)} className="min-h-8!">
                <SubjectName subject={tool} />
              </RowLink>
            )}
          </ToolSearch>
        </Dialog>
      )}
      {isEditing && (
        <ActionDialog
          title={`Edit #${number}`}
          submitLabel="Save"
          action={edit}
          onSubmit={({ text }) =>
            edit.mutate({ number, title: text("title"), description: text("description") })
          }
          onClose={() => setEditing(false)}
        >
          <Field label="Title">
            <Input name="title" defaultValue={title} required maxLength={200} />
          </Field>
          <Field label="Description">
            <Textarea name="description" defaultValue={description} rows={5} maxLength={20_000} />
          </Field>
        </ActionDialog>
      )}
    </>
  );
}
