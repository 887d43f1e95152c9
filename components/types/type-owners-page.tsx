"use client";

import type { ReactNode } from "react";
import { OwnersField } from "@/components/contract/owners";
import { ProposalForm, WithDraft } from "@/components/proposal/proposal-form";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { usePathValue } from "@/components/shell/url-state";
import type { Subject } from "@/lib/engine/contract/subject";

export function TypeOwnersPage(): ReactNode {
  const name = usePathValue("name");
  const subject: Subject = { kind: "type-owners", name };
  return (
    <Page
      title="Owners"
      parents={[
        { label: "Shared types", href: "/types" },
        { label: name, href: paths.type(name) },
      ]}
      width="narrow"
    >
      <WithDraft<{ owners: string[] }> subject={subject}>
        {(document, draft) => (
          <ProposalForm
            subject={subject}
            draft={draft}
            title={`Change the owners of ${name}`}
            documentOf={({ all }) => ({ owners: all("owners") })}
          >
            <OwnersField owners={document?.owners} />
          </ProposalForm>
        )}
      </WithDraft>
    </Page>
  );
}
