"use client";

import { KeyRound, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { ConfirmButton } from "@/components/api/confirm-button";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { Badge } from "@/components/ui/badge";
import { DialogButton } from "@/components/ui/dialog-button";
import { Row, RowText } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { listTokens, revokeToken, type Token } from "@/lib/api/operations/tokens";
import { listOf } from "@/lib/engine/text/phrases";
import { NewTokenDialog } from "./new-token-dialog";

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
