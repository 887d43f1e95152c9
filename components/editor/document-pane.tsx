import clsx from "clsx";
import { Redo2, TextAlignStart, Undo2 } from "lucide-react";
import { memo, type ReactNode, type RefObject, useEffect, useEffectEvent } from "react";
import { flushSync } from "react-dom";
import { JsonEditor } from "@/components/monaco/json-editor";
import type { JsonEditorHandle } from "@/components/monaco/types";
import { Button, IconButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Segmented } from "@/components/ui/tabs";
import { formatDocument } from "@/lib/engine/design/document-text";
import { parseJson } from "@/lib/engine/json/parse";
import { isJsonObject } from "@/lib/engine/json/value";
import { useDesigner, useDesignerActions, useProblems } from "./designer-context";
import type { Draft } from "./draft/use-draft";
import { ContractForm, FormOutline, TypeForm } from "./form/contract-form";
import { ShortcutsButton } from "./shortcuts-button";

export const VIEWS = [
  { value: "code", label: "Code" },
  { value: "form", label: "Form" },
] as const;
export type View = (typeof VIEWS)[number]["value"];

/** Where Ctrl+Z already means something. */
const HAS_OWN_HISTORY = "input:not([type=checkbox]), textarea, .monaco-editor, [role=dialog]";

interface DocumentPaneProps {
  draft: Draft;
  view: View;
  onViewChange: (view: View) => void;
  editor: RefObject<JsonEditorHandle | null>;
}

/** The draft as code or as a form. The editor stays mounted, so the two share one undo history. */
export function DocumentPane({ draft, view, onViewChange, editor }: DocumentPaneProps): ReactNode {
  const { session, state, reading } = draft;
  const { kind, shared } = useDesigner();
  const problems = useProblems();
  const noun = kind === "type" ? "Type" : "Contract";
  const isReadable = isJsonObject(reading.value);

  function switchView(): void {
    // The editor takes the focus only once it shows.
    flushSync(() => onViewChange(view === "code" ? "form" : "code"));
    if (view === "form") editor.current?.focus();
  }

  const handleShortcut = useEffectEvent((event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase();
    const hasOwnHistory = (event.target as Element).closest(HAS_OWN_HISTORY);
    if (key === "s") session.save();
    else if (key === "e") switchView();
    else if (key === "z" && !hasOwnHistory) editor.current?.[event.shiftKey ? "redo" : "undo"]();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handleShortcut(event);
    addEventListener("keydown", listener, { capture: true });
    return () => removeEventListener("keydown", listener, { capture: true });
  }, []);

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
            markers={problems}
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

interface ToolbarProps extends Pick<DocumentPaneProps, "view" | "onViewChange" | "editor"> {
  session: Draft["session"];
  isReadable: boolean;
  hasOutline: boolean;
}

const Toolbar = memo(function Toolbar({
  view,
  onViewChange,
  editor,
  session,
  ...props
}: ToolbarProps): ReactNode {
  const format = (): void => session.type(formatDocument(parseJson(session.getState().text)));
  return (
    <div className="flex h-9 shrink-0 items-center gap-1 px-3 shadow-[inset_0_-1px_var(--color-line)]">
      <Segmented label="View" choices={VIEWS} value={view} onChange={onViewChange} />
      <div className="min-w-0 flex-1">{view === "form" && props.hasOutline && <FormOutline />}</div>
      {view === "code" && (
        <IconButton
          icon={TextAlignStart}
          label="Format"
          disabled={!props.isReadable}
          onClick={format}
        />
      )}
      <IconButton icon={Undo2} label="Undo" onClick={() => editor.current?.undo()} />
      <IconButton icon={Redo2} label="Redo" onClick={() => editor.current?.redo()} />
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
