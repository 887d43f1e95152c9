"use client";

import { type ReactNode, useState } from "react";
import { ActionDialog, type FormValues } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { useSession } from "@/components/shell/session";
import { Checkbox, Explained, Field, FieldGroup, Input, Select } from "@/components/ui/field";
import { SCOPE_DETAILS, SCOPES, type Scope } from "@/lib/api/operations/roles";
import { createToken } from "@/lib/api/operations/tokens";
import { SecretDialog } from "./secret-dialog";
import { splitList } from "./split-list";

const LIFETIMES_IN_DAYS = [30, 90, 365];

export function NewTokenDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { can } = useSession();
  const action = useAction(createToken, { inlineError: true });
  const [scopes, setScopes] = useState<Scope[]>(["manifests:read"]);
  const onlyReadsManifests = scopes.length === 1 && scopes[0] === "manifests:read";

  function submit({ text, optional }: FormValues): void {
    const limit = (name: string): string[] | undefined =>
      optional(name) === undefined ? undefined : splitList(text(name));
    action.mutate({
      name: text("name"),
      scopes,
      manifests: limit("manifests"),
      environments: limit("environments"),
      expiresInDays: Number(text("days")) || undefined,
    });
  }

  if (action.data) {
    return (
      <SecretDialog
        title="Copy your token"
        description="Only its hash is stored, so it cannot be shown again."
        secret={action.data.token}
        onClose={onClose}
      />
    );
  }
  return (
    <ActionDialog
      title="New token"
      submitLabel="Create token"
      disabled={scopes.length === 0}
      action={action}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="grid grid-cols-[1fr_8rem] gap-3">
        <Field label="Name">
          <Input name="name" placeholder="Production gateway" required maxLength={100} />
        </Field>
        <Field label="Expires">
          <Select name="days">
            <option value="">Never</option>
            {LIFETIMES_IN_DAYS.map((days) => (
              <option key={days} value={days}>
                In {days} days
              </option>
            ))}
          </Select>
        </Field>
      </div>
      <FieldGroup label="Scopes">
        {SCOPES.filter(can).map((scope) => (
          <Checkbox
            key={scope}
            checked={scopes.includes(scope)}
            onChange={({ target }) =>
              setScopes(target.checked ? [...scopes, scope] : scopes.filter((it) => it !== scope))
            }
            label={<Explained by={SCOPE_DETAILS[scope].summary}>{scope}</Explained>}
          />
        ))}
      </FieldGroup>
      {onlyReadsManifests && (
        <div className="grid grid-cols-2 gap-3">
          <Field label="Only these manifests" hint="Servers or toolsets, with commas.">
            <Input name="manifests" placeholder="All" />
          </Field>
          <Field label="Only these environments">
            <Input name="environments" placeholder="All" />
          </Field>
        </div>
      )}
    </ActionDialog>
  );
}
