import { type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { JsonEditorHandle } from "@/components/monaco/types";
import { Page } from "@/components/shell/page";
import { pathOfSubject } from "@/components/shell/paths";
import { setUrlQuery, useUrlChoice } from "@/components/shell/url-state";
import type { SharedDefinitions } from "@/lib/engine/contract/types";
import {
  type Analysis,
  type Designer,
  type DesignerActions,
  DesignerActionsContext,
  DesignerContext,
  ProblemsContext,
} from "./designer-context";
import { DocumentPane } from "./document-pane";
import { DraftActions } from "./draft/draft-actions";
import { DraftNotices } from "./draft/draft-notices";
import { SaveStatus } from "./draft/save-status";
import type { Draft, DraftSource } from "./draft/use-draft";
import { ProblemsPanel } from "./problems-panel";
import { VIEWS, type View } from "./use-document-commands";
import { Workbench } from "./workbench";

export interface DesignerProps {
  source: DraftSource;
  publishedShared: SharedDefinitions;
}

interface DesignerFrameProps {
  draft: Draft;
  analysis: Analysis;
  shared: SharedDefinitions;
  /** The page that lists the thing being edited. */
  parent: { label: string; href: string };
  inspector: ReactNode;
}

/** All that designing a contract and designing a shared type have in common. */
export function DesignerFrame({
  draft,
  analysis,
  shared,
  ...parts
}: DesignerFrameProps): ReactNode {
  const { subject, state, parsed, change } = draft;
  const editor = useRef<JsonEditorHandle>(null);
  // The address follows a render later, which is too late for `reveal`.
  const [view, setView] = useState(useUrlChoice("view", VIEWS)[0]);

  const changeView = useCallback((next: View): void => {
    setView(next);
    setUrlQuery({ view: next === "form" ? next : undefined });
  }, []);
  const actions = useMemo(
    (): DesignerActions => ({
      parsed,
      change,
      reveal(at) {
        // A hidden editor cannot take the focus.
        flushSync(() => changeView("code"));
        editor.current?.reveal(at);
      },
    }),
    [parsed, change, changeView],
  );

  const kind = subject.kind === "type" ? "type" : "contract";
  const { problems, isChecking, diff } = analysis;
  const syntaxError = draft.reading.error;
  const designer = useMemo(
    (): Designer => ({ kind, syntaxError, shared }),
    [kind, syntaxError, shared],
  );
  const ownPage = state.remote.published && { label: subject.name, href: pathOfSubject(subject) };

  return (
    <DesignerActionsContext value={actions}>
      <DesignerContext value={designer}>
        <ProblemsContext value={problems}>
          <Page
            title={ownPage ? "Edit" : subject.name}
            parents={ownPage ? [parts.parent, ownPage] : [parts.parent]}
            status={<SaveStatus state={state} />}
            actions={<DraftActions draft={draft} diff={diff} />}
            width="full"
          >
            <DraftNotices draft={draft} />
            <Workbench
              document={
                <DocumentPane draft={draft} view={view} onViewChange={changeView} editor={editor} />
              }
              problems={<ProblemsPanel isChecking={isChecking} />}
              inspector={parts.inspector}
            />
          </Page>
        </ProblemsContext>
      </DesignerContext>
    </DesignerActionsContext>
  );
}
