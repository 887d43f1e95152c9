import clsx from "clsx";
import { Redo2, TextAlignStart, Undo2 } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useEffectEvent } from "react";
import { JsonEditor } from "@/components/monaco/json-editor";
import type { JsonEditorHandle } from "@/components/monaco/types";
import { IconButton } from "@/components/ui/button";
import { Segmented } from "@/components/ui/tabs";
import { formatDocument } from "@/lib/engine/design/document-text";
import { useDesigner } from "./designer-context";
import type { DraftSession } from "./draft/draft-session";
import { ContractForm, FormOutline } from "./form/contract-form";

export type View = "code" | "form";

const VIEWS = [
  { value: "code", label: "Code" },
  { value: "form", label: "Form" },
] as const;

interface DocumentPaneProps {
  text: string;
  session: DraftSession;
  view: View;
  onViewChange: (view: View) => void;
  editor: RefObject<JsonEditorHandle | null>;
}

/** The draft as code or as a form. The editor stays mounted, so the two share one undo history. */
export function DocumentPane({
  text,
  session,
  view,
  onViewChange,
  editor,
}: DocumentPaneProps): ReactNode {
  const { document, syntaxError, shared, analysis } = useDesigner();

  const handleShortcut = useEffectEvent((event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase();
    const isInOwnHistory = (event.target as Element).closest(
      "input, textarea, .monaco-editor, [role=dialog]",
    );
    if (key === "s") session.save();
    else if (key === "e") onViewChange(view === "code" ? "form" : "code");
    else if (key === "z" && !isInOwnHistory) editor.current?.[event.shiftKey ? "redo" : "undo"]();
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    addEventListener("keydown", handleShortcut, { capture: true });
    return () => removeEventListener("keydown", handleShortcut, { capture: true });
  }, []);

  return (
    <section aria-label="Contract" className="flex h-full flex-col">
      <div className="flex h-9 shrink-0 items-center gap-1 border-b px-3">
        <Segmented label="View" choices={VIEWS} value={view} onChange={onViewChange} />
        <div className="min-w-0 flex-1">{view === "form" && !syntaxError && <FormOutline />}</div>
        {view === "code" && (
          <IconButton
            icon={TextAlignStart}
            label="Format"
            disabled={syntaxError !== undefined}
            onClick={() => session.type(formatDocument(document))}
          />
        )}
        <IconButton icon={Undo2} label="Undo" onClick={() => editor.current?.undo()} />
        <IconButton icon={Redo2} label="Redo" onClick={() => editor.current?.redo()} />
      </div>
      <div className="relative min-h-0 flex-1">
        <div
          className={clsx("absolute inset-0", view === "form" && "invisible")}
          inert={view === "form"}
        >
          <JsonEditor
            ref={editor}
            kind="contract"
            label="Contract JSON"
            value={text}
            onChange={session.type}
            shared={shared}
            markers={analysis.problems}
          />
        </div>
        {view === "form" && (
          <div className="absolute inset-0 overflow-y-auto bg-surface">
            <ContractForm />
          </div>
        )}
      </div>
    </section>
  );
}
