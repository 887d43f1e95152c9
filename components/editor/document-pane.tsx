import clsx from "clsx";
import { memo, type ReactNode, useMemo } from "react";
import { JsonEditor } from "@/components/monaco/json-editor";
import { Button, IconButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Segmented } from "@/components/ui/tabs";
import { isJsonObject } from "@/lib/engine/json/value";
import { useDesigner, useDesignerActions, useProblems } from "./designer-context";
import type { Draft } from "./draft/use-draft";
import { ContractForm, FormOutline, TypeForm } from "./form/contract-form";
import { ShortcutsButton } from "./shortcuts-button";
import { type DocumentControls, useDocumentCommands, VIEWS } from "./use-document-commands";

interface DocumentPaneProps extends Omit<DocumentControls, "session"> {
  draft: Draft;
}

/** The draft as code or as a form. The editor stays mounted, so the two share one undo history. */
export function DocumentPane({ draft, view, onViewChange, editor }: DocumentPaneProps): ReactNode {
  const { session, state, reading } = draft;
  const { kind, shared } = useDesigner();
  const problems = useProblems();
  const markers = useMemo(() => problems.filter(({ aboutServer }) => !aboutServer), [problems]);
  const noun = kind === "type" ? "Type" : "Contract";
  const isReadable = isJsonObject(reading.value);

  return (
    <section aria-label={noun} className="flex h-full flex-col">
      <Toolbar
        view={view}
        onViewChange={onViewChange}
        editor={editor}
        session={session}
        isReadable={isReadable}
        hasOutline={kind === "contract"}
      />
      <div className="relative min-h-0 flex-1">
        <div
          className={clsx("absolute inset-0", view === "form" && "opacity-0")}
          inert={view === "form"}
        >
          <JsonEditor
            ref={editor}
            kind={kind === "type" ? "schema" : "contract"}
            label={`${noun} JSON`}
            value={state.text}
            onChange={session.type}
            shared={shared}
            markers={markers}
          />
        </div>
        {view === "form" && (
          <div className="@container absolute inset-0 overflow-y-auto bg-surface">
            {!isReadable && <UnreadableNotice />}
            <div inert={!isReadable} className={clsx(!isReadable && "opacity-50")}>
              {kind === "type" ? <TypeForm /> : <ContractForm />}
            </div>
          </div>
        )}
      </div>
    </section>
  );
}

interface ToolbarProps extends DocumentControls {
  isReadable: boolean;
  hasOutline: boolean;
}

const Toolbar = memo(function Toolbar(props: ToolbarProps): ReactNode {
  const { view, onViewChange } = props;
  const { format, undo, redo } = useDocumentCommands(props);
  return (
    <div className="flex h-9 shrink-0 items-center gap-1 px-3 shadow-[inset_0_-1px_var(--color-line)]">
      <Segmented label="View" choices={VIEWS} value={view} onChange={onViewChange} />
      <div className="min-w-0 flex-1">{view === "form" && props.hasOutline && <FormOutline />}</div>
      {view === "code" && (
        <IconButton
          icon={format.icon}
          label={format.label}
          disabled={!props.isReadable}
          onClick={format.run}
        />
      )}
      {[undo, redo].map(({ icon, label, run }) => (
        <IconButton key={label} icon={icon} label={label} onClick={run} />
      ))}
      <ShortcutsButton />
    </div>
  );
});

function UnreadableNotice(): ReactNode {
  const { syntaxError } = useDesigner();
  const { reveal } = useDesignerActions();
  const show = (
    <Button size="sm" onClick={() => reveal(syntaxError?.offset ?? "")}>
      Show in code
    </Button>
  );
  return (
    <Callout
      tone="warning"
      title="The form waits for the JSON to be mended"
      action={show}
      className="sticky top-3 z-10 m-3"
    >
      {syntaxError?.message ?? "The text must be one JSON object."}
    </Callout>
  );
}
