"use client";

import { Ellipsis, Pencil, Trash2, Users } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { editPathOf } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { ButtonLink, IconButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { Subject } from "@/lib/engine/contract/subject";
import { useOpenChange } from "./use-open-change";

interface SubjectActionsProps {
  subject: Subject;
  baseline: string;
  /** Buttons that come before "Edit". */
  children?: ReactNode;
}

/** Editing and removing something published. Both go through a change request. */
export function SubjectActions({ subject, baseline, children }: SubjectActionsProps): ReactNode {
  const router = useRouter();
  const [isRemoving, setRemoving] = useState(false);
  const removal = useOpenChange();
  const { kind, name } = subject;
  if (!useSession().can("changes:write")) return null;

  const remove = (): void =>
    removal.mutate({
      title: `Remove ${name}`.slice(0, 200),
      edits: [{ ...subject, document: null, baseline }],
      prune: kind === "server" ? { servers: [name] } : undefined,
    });

  return (
    <>
      {children}
      <ButtonLink
        size="sm"
        variant={children ? "secondary" : "primary"}
        icon={Pencil}
        href={editPathOf(subject)}
        prefetch={false}
      >
        {kind === "server" ? "Settings" : "Edit"}
      </ButtonLink>
      <Menu trigger={<IconButton icon={Ellipsis} label="More actions" />}>
        {kind === "type" && (
          <MenuItem
            icon={Users}
            onSelect={() => router.push(editPathOf({ kind: "type-owners", name }))}
          >
            Change owners
          </MenuItem>
        )}
        <MenuItem danger icon={Trash2} onSelect={() => setRemoving(true)}>
          Propose removal
        </MenuItem>
      </Menu>
      {isRemoving && (
        <ActionDialog
          danger
          title={`Remove ${name}${kind === "server" ? " and all its tools" : ""}?`}
          description="This opens a change request. Nothing goes until that is published, and its history stays."
          submitLabel="Open change request"
          action={removal}
          onSubmit={remove}
          onClose={() => setRemoving(false)}
        />
      )}
    </>
  );
}
