"use client";

import { CircleCheck, CircleX, Clock, Webhook as Hook, Plus, RotateCw, Send } from "lucide-react";
import type { ReactNode } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { ConfirmButton } from "@/components/api/confirm-button";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { Status, type StatusLook } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { DialogButton } from "@/components/ui/dialog-button";
import { Checkbox, Field, FieldGroup, Input } from "@/components/ui/field";
import { Name, Row, RowDescription, RowText } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import {
  createWebhook,
  deleteWebhook,
  listWebhookDeliveries,
  listWebhooks,
  retryWebhookDelivery,
  testWebhook,
  WEBHOOK_EVENTS,
  type Webhook,
  type WebhookDelivery,
  type WebhookEvent,
} from "@/lib/api/operations/webhooks";
import { countOf } from "@/lib/engine/text/phrases";
import { SecretDialog } from "./secret-dialog";

const DELIVERY_LOOKS: Record<WebhookDelivery["state"], StatusLook> = {
  pending: { tone: "warning", icon: Clock, label: "Pending" },
  delivered: { tone: "success", icon: CircleCheck, label: "Delivered" },
  failed: { tone: "danger", icon: CircleX, label: "Failed" },
};

export function WebhookSettings(): ReactNode {
  const query = useOperation(listWebhooks, {});
  return (
    <Section
      title="Webhooks"
      count={query.data?.webhooks.length}
      description="Signed announcements of review requests, releases and drift. Failures are retried."
      action={
        <DialogButton
          variant="primary"
          icon={Plus}
          dialog={(close) => <NewWebhookDialog onClose={close} />}
        >
          New webhook
        </DialogButton>
      }
    >
      <div className="flex flex-col gap-4">
        <Loaded query={query} rows={3}>
          {({ webhooks }) =>
            webhooks.length > 0 ? (
              webhooks.map((webhook) => <WebhookCard key={webhook.id} webhook={webhook} />)
            ) : (
              <Card>
                <EmptyState compact icon={Hook} title="No webhooks yet">
                  Add one to tell a chat channel or a pipeline what happens here.
                </EmptyState>
              </Card>
            )
          }
        </Loaded>
      </div>
    </Section>
  );
}

function WebhookCard({ webhook: { id, url, events } }: { webhook: Webhook }): ReactNode {
  const query = useOperation(listWebhookDeliveries, { id }, { refetchInterval: 3000 });
  const test = useAction(testWebhook, { done: "Test delivery queued" });
  const retry = useAction(retryWebhookDelivery, { done: "Delivery queued" });

  const rowOf = (delivery: WebhookDelivery): ReactNode => (
    <Row key={delivery.id} className="text-xs max-md:flex-wrap">
      <Status {...DELIVERY_LOOKS[delivery.state]} className="w-20" />
      <Name className="max-md:flex-1">{delivery.event}</Name>
      <RowDescription>
        {delivery.lastOutcome
          ? `${delivery.lastOutcome} · ${countOf(delivery.attempts, "attempt")}`
          : ""}
      </RowDescription>
      <Time at={delivery.createdAt} className="shrink-0 text-faint" />
      <IconButton
        icon={RotateCw}
        label="Send again"
        onClick={() => retry.mutate({ id, delivery: delivery.id })}
      />
    </Row>
  );

  return (
    <Card>
      <Row className="bg-sunken">
        <RowText title={url}>{events.join(" · ")}</RowText>
        <Button size="sm" icon={Send} busy={test.isPending} onClick={() => test.mutate({ id })}>
          Send a test
        </Button>
        <ConfirmButton
          operation={deleteWebhook}
          input={{ id }}
          verb="Delete"
          subject="this webhook"
          consequence={`Nothing more is sent to ${url}.`}
        />
      </Row>
      <Loaded query={query} rows={1}>
        {({ deliveries }) =>
          deliveries.length === 0 ? (
            <Row className="text-faint">Nothing has been sent yet.</Row>
          ) : (
            <ShowMore items={deliveries} first={5}>
              {(shown) => shown.map(rowOf)}
            </ShowMore>
          )
        }
      </Loaded>
    </Card>
  );
}

function NewWebhookDialog({ onClose }: { onClose: () => void }): ReactNode {
  const action = useAction(createWebhook, { inlineError: true });
  if (action.data) {
    return (
      <SecretDialog
        title="Copy the signing secret"
        description="The receiver checks each delivery against it. It is not shown again."
        secret={action.data.secret}
        onClose={onClose}
      />
    );
  }
  return (
    <ActionDialog
      title="New webhook"
      submitLabel="Add webhook"
      action={action}
      onSubmit={({ text, all }) =>
        action.mutate({ url: text("url"), events: all("events") as WebhookEvent[] })
      }
      onClose={onClose}
    >
      <Field label="URL" hint="Its host must be among the registry's allowed hosts.">
        <Input name="url" type="url" placeholder="https://" required />
      </Field>
      <FieldGroup label="Events">
        {WEBHOOK_EVENTS.map((event) => (
          <Checkbox key={event} name="events" value={event} label={event} defaultChecked />
        ))}
      </FieldGroup>
    </ActionDialog>
  );
}
