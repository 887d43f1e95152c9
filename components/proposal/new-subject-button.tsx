"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { editPathOf } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { useUrlValue } from "@/components/shell/url-state";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { manifestName } from "@/lib/api/operations/registry-shapes";

const KINDS = {
  type: { label: "New type", example: "Money" },
  toolset: { label: "New toolset", example: "support-desk" },
  server: { label: "New server", example: "billing" },
};

/** Asks for a name, and goes to its editor. `?new=1` opens it, for the command palette. */
export function NewSubjectButton({
  kind,
  taken,
}: {
  kind: keyof typeof KINDS;
  /** Servers and toolsets share one namespace. */
  taken: string[];
}): ReactNode {
  const router = useRouter();
  const [isAsking, setAsking] = useUrlValue("new");
  const [name, setName] = useState("");
  const { label, example } = KINDS[kind];
  if (!useSession().can("changes:write")) return null;

  const fault = taken.includes(name)
    ? "This name is taken."
    : manifestName.safeParse(name).error?.issues[0]?.message;
  return (
    <>
      <Button size="sm" variant="primary" icon={Plus} onClick={() => setAsking("1")}>
        {label}
      </Button>
      {isAsking && (
        <ActionDialog
          title={label}
          submitLabel="Continue"
          disabled={fault !== undefined}
          onSubmit={() => router.push(editPathOf({ kind, name }))}
          onClose={() => setAsking()}
        >
          <Field label="Name" error={name && fault}>
            <Input
              value={name}
              onChange={({ target }) => setName(target.value)}
              placeholder={example}
              autoComplete="off"
            />
          </Field>
        </ActionDialog>
      )}
    </>
  );
}
