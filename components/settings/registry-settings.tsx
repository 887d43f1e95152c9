"use client";

import type { ReactNode } from "react";
import { ActionForm, type FormValues } from "@/components/api/action-form";
import { api } from "@/components/api/client";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { useSession } from "@/components/shell/session";
import { Button, DownloadLink } from "@/components/ui/button";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import { Row, RowText } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { type EditableSettings, getSettings, updateSettings } from "@/lib/api/operations/settings";
import { getSnapshot } from "@/lib/api/operations/workspace";
import { BackupButton, RestoreButton } from "./backup-buttons";
import { splitList } from "./split-list";

export function RegistrySettings(): ReactNode {
  const query = useOperation(getSettings, {});
  return (
    <>
      <Loaded query={query}>
        {(settings) => (
          <>
            <SettingsSection
              title="Review"
              description="The owners of what a change touches must be among those who approve."
              changesOf={({ text }) => ({
                approvalsNeeded: Number(text("usual")),
                approvalsForBreaking: Number(text("breaking")),
              })}
            >
              <ApprovalsField
                name="usual"
                label="Approvals needed"
                value={settings.approvalsNeeded}
              />
              <ApprovalsField
                name="breaking"
                label="Approvals for a breaking or unknown change"
                value={settings.approvalsForBreaking}
              />
            </SettingsSection>
            <SettingsSection
              title="Environments"
              description="A release is published to the first, and promoted through the rest."
              changesOf={({ text }) => ({
                environments: [
                  ...splitList(text("stages")).filter((name) => name !== "production"),
                  "production",
                ],
              })}
            >
              <Field
                label="Stages before production"
                hint="In order, with commas. Empty publishes straight to production."
                className="col-span-full"
              >
                <Input
                  name="stages"
                  placeholder="staging"
                  defaultValue={settings.environments.slice(0, -1).join(", ")}
                />
              </Field>
            </SettingsSection>
            <SettingsSection
              title="Network"
              description="Where imports, drift checks and webhooks may connect."
              changesOf={({ text }) => ({ allowedHosts: splitList(text("hosts")) })}
            >
              <Field
                label="Allowed hosts"
                hint="One a line, such as tools.example.com, *.example.com or 127.0.0.1:8080. Empty allows none."
                className="col-span-full"
              >
                <Textarea
                  name="hosts"
                  spellCheck={false}
                  placeholder="tools.example.com"
                  defaultValue={settings.allowedHosts.join("\n")}
                  className="font-mono text-xs"
                />
              </Field>
            </SettingsSection>
            <SettingsSection
              title="Single sign-on"
              description="Applies when the registry is started with an OIDC provider."
              changesOf={({ optional }) => ({
                singleSignOnRole: (optional("role") ??
                  null) as EditableSettings["singleSignOnRole"],
              })}
            >
              <Field label="Someone who signs in uninvited">
                <Select name="role" defaultValue={settings.singleSignOnRole ?? ""}>
                  <option value="">Is refused</option>
                  <option value="viewer">Joins as a viewer</option>
                  <option value="author">Joins as an author</option>
                </Select>
              </Field>
            </SettingsSection>
          </>
        )}
      </Loaded>
      <Downloads />
    </>
  );
}

function ApprovalsField(props: { name: string; label: string; value: number }): ReactNode {
  return (
    <Field label={props.label}>
      <Input name={props.name} type="number" min={1} max={10} required defaultValue={props.value} />
    </Field>
  );
}

interface SettingsSectionProps {
  title: string;
  description: string;
  changesOf: (values: FormValues) => Partial<EditableSettings>;
  children: ReactNode;
}

function SettingsSection({
  title,
  description,
  changesOf,
  children,
}: SettingsSectionProps): ReactNode {
  const isAdmin = useSession().can("admin");
  const action = useAction(updateSettings, { inlineError: true, done: "Saved" });
  return (
    <Section title={title} description={description}>
      <ActionForm
        action={action}
        onSubmit={(values) => action.mutate(changesOf(values))}
        className="gap-3! rounded-lg border p-4"
        footer={
          isAdmin && (
            <Button type="submit" size="sm" busy={action.isPending} className="self-end">
              Save
            </Button>
          )
        }
      >
        <fieldset disabled={!isAdmin} className="grid min-w-0 gap-4 sm:grid-cols-2">
          {children}
        </fieldset>
      </ActionForm>
    </Section>
  );
}

function Downloads(): ReactNode {
  const isAdmin = useSession().can("admin");
  return (
    <Section title="Your data">
      <Card>
        <Row className="py-3">
          <RowText title="Everything published">
            Every contract, type, toolset and server, as one JSON file.
          </RowText>
          <DownloadLink href={api.urlOf(getSnapshot, {})} file="registry.json">
            Download
          </DownloadLink>
        </Row>
        {isAdmin && (
          <Row className="flex-wrap py-3">
            <RowText title="Backup">
              All history too. It holds password hashes, so keep it private.
            </RowText>
            <RestoreButton />
            <BackupButton />
          </Row>
        )}
      </Card>
    </Section>
  );
}
