"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { PendingNotices, VersionNotice } from "@/components/contract/notices";
import { OwnerList } from "@/components/contract/owners";
import { SchemaDoc } from "@/components/contract/schema-doc";
import { SubjectHeading } from "@/components/contract/subject-heading";
import { VersionFacts } from "@/components/contract/version-facts";
import { VersionHistory } from "@/components/contract/version-history";
import { SubjectActions } from "@/components/proposal/subject-actions";
import { Page } from "@/components/shell/page";
import { usePathValue, useUrlChoice, useUrlValue } from "@/components/shell/url-state";
import { CodeBlock } from "@/components/ui/code-block";
import { Fact, WithFacts } from "@/components/ui/facts";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/section";
import { Tabs } from "@/components/ui/tabs";
import type { OutputOf } from "@/lib/api/operations/define";
import { getType } from "@/lib/api/operations/shared-types";
import { type Subject, subjectKey } from "@/lib/engine/contract/subject";
import { sharedReferenceTo } from "@/lib/engine/shared/references";
import { Dependents } from "./dependents";
import { descriptionOf } from "./description";

export function TypePage(): ReactNode {
  const name = usePathValue("name");
  const [version] = useUrlValue("version");
  const query = useOperation(getType, { name, version });
  const subject: Subject = { kind: "type", name };
  const isCurrent = query.data && query.data.version === query.data.currentVersion;
  return (
    <Page
      title={name}
      parents={[{ label: "Shared types", href: "/types" }]}
      actions={isCurrent && <SubjectActions subject={subject} baseline={query.data.baseline} />}
    >
      <Loaded query={query}>{(type) => <TypeView type={type} subject={subject} />}</Loaded>
    </Page>
  );
}

function TypeView({
  type,
  subject,
}: {
  type: OutputOf<typeof getType>;
  subject: Subject;
}): ReactNode {
  const tabs = [
    { value: "overview", label: "Overview" },
    { value: "history", label: "History", count: type.history.length },
    { value: "source", label: "Source" },
  ] as const;
  const [tab, setTab] = useUrlChoice("tab", tabs);
  const reference = { $ref: sharedReferenceTo(type.name) };
  return (
    <WithFacts
      facts={
        <>
          <VersionFacts version={type} />
          <Fact label="Owners">
            <OwnerList owners={type.owners} />
          </Fact>
        </>
      }
    >
      <div className="flex flex-col gap-3">
        <SubjectHeading name={type.name} description={descriptionOf(type.schema)} />
        <VersionNotice
          subject={subject}
          version={type.version}
          currentVersion={type.currentVersion}
        />
        <PendingNotices changes={type.pendingChanges} />
      </div>
      <Tabs
        label="Type"
        choices={tabs}
        value={tab}
        onChange={setTab}
        className="-mt-3"
        panelClassName="flex flex-col gap-8 pt-6"
      >
        {tab === "overview" && (
          <>
            <SchemaDoc title="Shape" schema={reference} shared={type.shared.$defs} />
            <Dependents
              typeKey={subjectKey(subject)}
              dependents={type.dependents}
              edges={type.edges}
            />
            <Section title="Use it">
              <CodeBlock>{JSON.stringify(reference)}</CodeBlock>
            </Section>
          </>
        )}
        {tab === "history" && <VersionHistory subject={subject} history={type.history} />}
        {tab === "source" && <JsonView value={type.schema} maxLines={400} />}
      </Tabs>
    </WithFacts>
  );
}
