"use client";

import { SearchX } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { preloadEditor } from "@/components/monaco/json-editor";
import { useAddressedDraft } from "@/components/proposal/use-addressed-draft";
import { ForAuthors } from "@/components/shell/for-authors";
import { Page } from "@/components/shell/page";
import { pathOfSubject, paths } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { usePathValue } from "@/components/shell/url-state";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { getSharedDefinitions } from "@/lib/api/operations/shared-types";
import { type Subject, subjectKey } from "@/lib/engine/contract/subject";
import { ToolDesigner } from "./tool-designer";
import { TypeDesigner } from "./type-designer";

export function EditToolPage(): ReactNode {
  return (
    <EditPage
      subject={{ kind: "tool", server: usePathValue("server"), name: usePathValue("tool") }}
    />
  );
}

export function EditTypePage(): ReactNode {
  return <EditPage subject={{ kind: "type", name: usePathValue("name") }} />;
}

function EditPage({ subject }: { subject: Subject }): ReactNode {
  const mayEdit = useSession().can("changes:write");
  const { query: draft, change, hasEnded } = useAddressedDraft(subject);
  const shared = useOperation(getSharedDefinitions, {});

  useEffect(preloadEditor, []);

  if (hasEnded) return null;

  const remote = draft.data;
  const isType = subject.kind === "type";
  // A type starts here, with nothing but its name. A contract starts on a page of its own.
  if (mayEdit && remote && shared.data && (isType || remote.published || remote.edit)) {
    const Designer = isType ? TypeDesigner : ToolDesigner;
    const source = { subject, change, remote };
    return (
      <Designer
        key={`${subjectKey(subject)} ${change}`}
        source={source}
        publishedShared={shared.data.$defs}
      />
    );
  }

  const notFound = (
    <EmptyState
      icon={SearchX}
      title="Not found"
      action={<ButtonLink href={paths.newTool(subject.server)}>New contract</ButtonLink>}
    >
      No tool of this name is published here, and you have no draft of one.
    </EmptyState>
  );
  return (
    <Page title={subject.name} width="full">
      <ForAuthors instead={<ButtonLink href={pathOfSubject(subject)}>Read it instead</ButtonLink>}>
        <Loaded query={draft}>{() => <Loaded query={shared}>{() => notFound}</Loaded>}</Loaded>
      </ForAuthors>
    </Page>
  );
}
