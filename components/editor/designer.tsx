import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { toast } from "sonner";
import { messageOf } from "@/components/api/client";
import type { JsonEditorHandle, Marker } from "@/components/monaco/types";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import type { Edit } from "@/lib/api/operations/change-shapes";
import type { Contract, SharedDefinitions } from "@/lib/engine/contract/types";
import { rewriteDocument } from "@/lib/engine/design/document-text";
import { readText } from "@/lib/engine/design/draft-text";
import { objectOr } from "@/lib/engine/design/object-edits";
import { isJsonObject, type JsonObject } from "@/lib/engine/json/value";
import { applyFix } from "@/lib/engine/lint/fix";
import type { Fix } from "@/lib/engine/lint/types";
import { DesignerContext } from "./designer-context";
import { DocumentPane, type View } from "./document-pane";
import { DraftActions } from "./draft/draft-actions";
import { DraftNotices } from "./draft/draft-notices";
import type { RemoteDraft } from "./draft/draft-session";
import { SaveStatus } from "./draft/save-status";
import { useDraftSession } from "./draft/use-draft-session";
import { Inspector } from "./inspector/inspector";
import { ProblemsPanel } from "./problems-panel";
import { useAnalysis } from "./use-analysis";
import { useSurroundings } from "./use-surroundings";
import { Workbench } from "./workbench";

interface DesignerProps {
  server: string;
  tool: string;
  change: number | undefined;
  remote: RemoteDraft;
  publishedShared: SharedDefinitions;
}

export function Designer({ server, tool, ...props }: DesignerProps): ReactNode {
  const queryClient = useQueryClient();
  const { session, state } = useDraftSession(
    { kind: "tool", server, name: tool },
    props.change,
    props.remote,
  );
  const { text, remote } = state;
  const surroundings = useSurroundings(server, tool, remote.change?.number, props.publishedShared);
  const [view, setView] = useState<View>("code");
  const editor = useRef<JsonEditorHandle>(null);

  const reading = useMemo(() => readText(text), [text]);
  const lastParsed = useRef(objectOr(remote.published?.document));
  if (isJsonObject(reading.value)) lastParsed.current = reading.value;

  const change = useCallback(
    (edit: (document: JsonObject) => JsonObject): boolean => {
      const newest = session.getState().text;
      const { value } = readText(newest);
      if (isJsonObject(value)) session.type(rewriteDocument(newest, value, edit(value)));
      else toast.error("Mend the JSON in the code view first.");
      return isJsonObject(value);
    },
    [session],
  );

  const fix = useCallback(
    (chosen: Fix): void => {
      const others = documentsAddedBy(chosen, server);
      const isApplied = change((document) => applyFix(document as Contract, chosen) as JsonObject);
      if (!isApplied || others.length === 0) return;
      session.addEdits(others).then(
        () => {
          toast.success(`Added ${others.map(({ name }) => name).join(", ")} to this draft.`);
          queryClient.invalidateQueries();
        },
        (error: Error) => toast.error(messageOf(error)),
      );
    },
    [change, server, session, queryClient],
  );

  const published = remote.published?.document as Contract | undefined;
  const analysis = useAnalysis(reading, published, surroundings, fix);

  const reveal = (at: Marker["at"]): void => {
    // A hidden editor cannot take the focus.
    flushSync(() => setView("code"));
    editor.current?.reveal(at);
  };

  const designer = {
    tool,
    document: lastParsed.current,
    contract: analysis.contract,
    syntaxError: reading.error,
    shared: surroundings.shared,
    context: surroundings.context,
    analysis,
    change,
    reveal,
  };
  const parents = [{ label: server, href: paths.server(server) }];
  if (published) parents.push({ label: tool, href: paths.tool(server, tool) });

  return (
    <DesignerContext value={designer}>
      <Page
        title={published ? "Edit" : tool}
        parents={parents}
        status={<SaveStatus state={state} />}
        actions={<DraftActions session={session} state={state} />}
        width="full"
      >
        <DraftNotices session={session} state={state} />
        <Workbench
          document={
            <DocumentPane
              text={text}
              session={session}
              view={view}
              onViewChange={setView}
              editor={editor}
            />
          }
          problems={<ProblemsPanel />}
          inspector={<Inspector published={remote.published} text={text} />}
        />
      </Page>
    </DesignerContext>
  );
}

/** A fix may extract a shared type or split the tool, and those belong in the same review. */
function documentsAddedBy({ sharedTypes = {}, newContracts = [] }: Fix, server: string): Edit[] {
  return [
    ...Object.entries(sharedTypes).map(
      ([name, document]): Edit => ({ kind: "type", name, document }),
    ),
    ...newContracts.map(
      (contract): Edit => ({
        kind: "tool",
        server,
        name: contract.name,
        document: contract as JsonObject,
      }),
    ),
  ];
}
