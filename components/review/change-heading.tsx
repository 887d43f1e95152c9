"use client";

import {
  ArrowDown,
  Ellipsis,
  GitPullRequestClosed,
  GitPullRequestDraft,
  Pencil,
  Plus,
} from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { ToolSearch } from "@/components/catalogue/tool-search";
import { SubjectName } from "@/components/contract/subject-name";
import { editPathOf, paths } from "@/components/shell/paths";
import { StatusBadge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Menu, MenuItem } from "@/components/ui/menu";
import { PlainText, Revealed } from "@/components/ui/plain-text";
import { RowLink } from "@/components/ui/row";
import { Time } from "@/components/ui/time";
import { updateChange } from "@/lib/api/operations/changes";
import { listOf } from "@/lib/engine/text/phrases";
import { hasEnded, STATUS_LOOKS } from "./looks";
import { PUBLISH_BOX_ID } from "./publish-box";
import { useReview } from "./review-state";

export function ChangeHeading(): ReactNode {
  const { change } = useReview();
  const { author, baselineRelease } = change;
  const otherEditors = change.editors.filter(({ id }) => id !== author.id).map(({ name }) => name);
  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-start gap-2">
        <h2 className="wrap-anywhere min-w-0 flex-1 font-semibold text-xl tracking-tight">
          <Revealed>{change.title}</Revealed>{" "}
          <span className="font-normal text-faint">#{change.number}</span>
        </h2>
        {!hasEnded(change) && (
          <Button
            size="sm"
            icon={ArrowDown}
            className="@review:hidden"
            onClick={() => document.getElementById(PUBLISH_BOX_ID)?.focus()}
          >
            Decide
          </Button>
        )}
        {change.viewer.mayEdit && !hasEnded(change) && <ChangeMenu />}
      </div>
      <p className="text-muted">
        <StatusBadge look={STATUS_LOOKS[change.status]} className="mr-2 align-top" />
        <span className="font-medium text-ink">
          <Revealed>{author.name}</Revealed>
        </span>{" "}
        proposed this <Time at={change.createdAt} />
        {otherEditors.length > 0 && <Revealed>{`, with ${listOf(otherEditors)}`}</Revealed>}
        {Boolean(baselineRelease) && (
          <>
            {" · compared with "}
            <Link href={paths.release(Number(baselineRelease))} prefetch={false} className="link">
              release {baselineRelease}
            </Link>
          </>
        )}
      </p>
      {change.description && (
        <PlainText className="mt-1 max-w-2xl text-base">{change.description}</PlainText>
      )}
    </div>
  );
}

function ChangeMenu(): ReactNode {
  const { number, status, title, description } = useReview().change;
  const [isEditing, setEditing] = useState(false);
  const [isAdding, setAdding] = useState(false);
  const move = useAction(updateChange);
  const edit = useAction(updateChange, { inlineError: true, onSuccess: () => setEditing(false) });
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
        <MenuItem icon={Pencil} onSelect={() => setEditing(true)}>
          Edit title and description
        </MenuItem>
        <MenuItem icon={Plus} onSelect={() => setAdding(true)}>
          Edit another tool in this request
        </MenuItem>
        {status !== "draft" && (
          <MenuItem
            icon={GitPullRequestDraft}
            onSelect={() => move.mutate({ number, state: "draft" })}
          >
            Convert to draft
          </MenuItem>
        )}
        <MenuItem
          danger
          icon={GitPullRequestClosed}
          onSelect={() => move.mutate({ number, state: "closed" })}
        >
          Close without publishing
        </MenuItem>
      </Menu>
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
            <Textarea name="description" defaultValue={description} rows={5} />
          </Field>
        </ActionDialog>
      )}
    </>
  );
}
