"use client";

import type { ReactNode } from "react";
import type { FormValues } from "@/components/api/action-form";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { OwnersField } from "@/components/contract/owners";
import { ProposalForm, WithDraft } from "@/components/proposal/proposal-form";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { usePathValue } from "@/components/shell/url-state";
import { Checkbox, Explained, Field, FieldGroup, Input, Textarea } from "@/components/ui/field";
import { getSettings } from "@/lib/api/operations/settings";
import type { Subject } from "@/lib/engine/contract/subject";
import {
  type ServerSettings,
  TRUST_BOUNDARIES,
  type TrustBoundary,
} from "@/lib/engine/contract/types";
import { getOwn } from "@/lib/engine/json/value";

const BOUNDARY_MEANINGS: Record<TrustBoundary, string> = {
  "stdio-local": "Runs on the user's own machine, with their rights.",
  "scoped-remote": "A remote service that checks each caller's scopes.",
  "multi-tenant": "One service for many customers, whose data must be kept apart.",
};

function settingsOf({ optional, all }: FormValues, environments: string[]): ServerSettings {
  const owners = all("owners");
  const urls = environments
    .map((environment) => [environment, optional(`url ${environment}`)])
    .filter(([, url]) => url);
  return {
    description: optional("description"),
    owners: owners.length > 0 ? owners : undefined,
    trustBoundary: optional("trustBoundary") as TrustBoundary | undefined,
    urls: urls.length > 0 ? Object.fromEntries(urls) : undefined,
  };
}

export function ServerSettingsPage(): ReactNode {
  const name = usePathValue("server");
  const registry = useOperation(getSettings, {});
  const subject: Subject = { kind: "server", name };
  return (
    <Page
      title="Settings"
      parents={[
        { label: "Servers", href: "/servers" },
        { label: name, href: paths.server(name) },
      ]}
      width="narrow"
    >
      <Loaded query={registry}>
        {(known) => (
          <WithDraft<ServerSettings> subject={subject}>
            {(settings = {}, draft) => {
              const environments = [
                ...new Set([...known.environments, ...Object.keys(settings.urls ?? {})]),
              ];
              return (
                <ProposalForm
                  subject={subject}
                  draft={draft}
                  title={
                    draft.published ? `Change the settings of ${name}` : `Add the server ${name}`
                  }
                  documentOf={(values) => ({ ...settings, ...settingsOf(values, environments) })}
                >
                  <SettingsFields settings={settings} environments={environments} />
                </ProposalForm>
              );
            }}
          </WithDraft>
        )}
      </Loaded>
    </Page>
  );
}

function SettingsFields({
  settings,
  environments,
}: {
  settings: ServerSettings;
  environments: string[];
}): ReactNode {
  return (
    <>
      <Field label="Description">
        <Textarea
          name="description"
          rows={2}
          maxLength={2000}
          defaultValue={settings.description}
        />
      </Field>
      <OwnersField owners={settings.owners} />
      <FieldGroup label="Trust boundary">
        {TRUST_BOUNDARIES.map((boundary) => (
          <Checkbox
            key={boundary}
            type="radio"
            name="trustBoundary"
            value={boundary}
            defaultChecked={boundary === settings.trustBoundary}
            label={<Explained by={BOUNDARY_MEANINGS[boundary]}>{boundary}</Explained>}
          />
        ))}
      </FieldGroup>
      {environments.map((environment) => (
        <Field
          key={environment}
          label={`Live URL in ${environment}`}
          hint="Optional. Drift checks list its tools, and call none."
        >
          <Input
            name={`url ${environment}`}
            type="url"
            placeholder="https://tools.example.com/mcp"
            defaultValue={getOwn(settings.urls, environment)}
          />
        </Field>
      ))}
    </>
  );
}
