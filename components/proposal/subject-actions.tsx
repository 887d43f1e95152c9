"use client";

import { Pencil, Trash2, Users } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { CommandMenu } from "@/components/shell/command-menu";
import { usePageCommands } from "@/components/shell/page-commands";
import { editPathOf } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { ButtonLink } from "@/components/ui/button";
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
  const mayWrite = useSession().can("changes:write");
  const edit = (): void => router.push(editPathOf(subject));
  usePageCommands(mayWrite ? [{ label: `Edit ${name}`, icon: Pencil, run: edit }] : []);
  if (!mayWrite) return null;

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
      <CommandMenu
        commands={[
          kind === "type" && {
            label: "Change owners",
            icon: Users,
            run: () => router.push(editPathOf({ kind: "type-owners", name })),
          },
          { label: "Propose removal", icon: Trash2, danger: true, run: () => setRemoving(true) },
        ]}
      />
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
