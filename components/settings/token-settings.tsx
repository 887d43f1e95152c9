"use client";

import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionDialog, type FormValues } from "@/components/api/action-form";
import { ConfirmButton } from "@/components/api/confirm-button";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { useSession } from "@/components/shell/session";
import { Badge } from "@/components/ui/badge";
import { DialogButton } from "@/components/ui/dialog-button";
import { Checkbox, Explained, Field, FieldGroup, Input, Select } from "@/components/ui/field";
import { Row, RowText } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { SCOPE_DETAILS, SCOPES, type Scope } from "@/lib/api/operations/roles";
import { createToken, listTokens, revokeToken, type Token } from "@/lib/api/operations/tokens";
import { listOf } from "@/lib/engine/text/phrases";
import { SecretDialog } from "./secret-dialog";
import { splitList } from "./split-list";

export function TokenSettings(): ReactNode {
  const query = useOperation(listTokens, {});
  return (
    <Section
      title="Tokens"
      count={query.data?.tokens.length}
      description="A token acts as its creator, within its scopes."
      action={
        <DialogButton
          variant="primary"
          icon={Plus}
          dialog={(close) => <NewTokenDialog onClose={close} />}
        >
          New token
        </DialogButton>
      }
    >
      <Card>
        <Loaded query={query} rows={3}>
          {({ tokens }) =>
            tokens.length === 0 ? (
              <EmptyState compact icon={KeyRound} title="No tokens yet">
                Gateways, CI and the command line each need one.
              </EmptyState>
            ) : (
              tokens.map((token) => <TokenRow key={token.id} token={token} />)
            )
          }
        </Loaded>
      </Card>
    </Section>
  );
}

function TokenRow({ token }: { token: Token }): ReactNode {
  const { lastUsedAt, expiresAt } = token;
  const hasExpired = expiresAt !== null && new Date(expiresAt) < new Date();
  const limits = [
    token.manifests && `for ${listOf(token.manifests, "and", Number.POSITIVE_INFINITY)}`,
    token.environments && `in ${listOf(token.environments)}`,
  ].filter(Boolean);
  return (
    <Row className="items-start! py-2.5">
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        <RowText title={token.name}>
          <code>{token.prefix}…</code> · {token.creator.name} ·{" "}
          {lastUsedAt ? (
            <>
              used <Time at={lastUsedAt} />
            </>
          ) : (
            "never used"
          )}
          {expiresAt && !hasExpired && (
            <>
              {" "}
              · expires <Time at={expiresAt} />
            </>
          )}
        </RowText>
        <div className="flex flex-wrap gap-1">
          {hasExpired && <Badge tone="danger">Expired</Badge>}
          {token.scopes.map((scope) => (
            <Badge key={scope}>{scope}</Badge>
          ))}
        </div>
        {limits.length > 0 && (
          <p className="wrap-anywhere text-muted text-xs">Only {limits.join(", ")}</p>
        )}
      </div>
      <ConfirmButton
        operation={revokeToken}
        input={{ id: token.id }}
        verb="Revoke"
        subject={token.name}
        consequence="Whatever uses this token is refused from now on."
      />
    </Row>
  );
}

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
