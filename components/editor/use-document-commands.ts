import { ArrowDownToDot, ArrowLeftRight, Redo2, Save, TextAlignStart, Undo2 } from "lucide-react";
import type { RefObject } from "react";
import { flushSync } from "react-dom";
import type { JsonEditorHandle } from "@/components/monaco/types";
import { type PageCommand, usePageCommands } from "@/components/shell/page-commands";
import { useKeyDown } from "@/components/ui/use-key-down";
import { formatText } from "@/lib/engine/design/document-text";
import { readText } from "@/lib/engine/design/draft-text";
import type { DraftSession } from "./draft/draft-session";

export const VIEWS = [
  { value: "code", label: "Code" },
  { value: "form", label: "Form" },
] as const;
export type View = (typeof VIEWS)[number]["value"];

/** Where Ctrl+Z already means something. */
const HAS_OWN_HISTORY = "input:not([type=checkbox]), textarea, .monaco-editor";

export interface DocumentControls {
  session: DraftSession;
  view: View;
  onViewChange: (view: View) => void;
  editor: RefObject<JsonEditorHandle | null>;
}

/** What can be done to the draft's text. Each is on its keys and in the command palette. */
export function useDocumentCommands({
  session,
  view,
  onViewChange,
  editor,
}: DocumentControls): Record<"format" | "undo" | "redo", PageCommand> {
  function showCode(): void {
    // The editor takes the focus only once it shows.
    flushSync(() => onViewChange("code"));
    editor.current?.focus();
  }

  const commands = {
    switchView: {
      label: view === "code" ? "Switch to the form" : "Switch to the code",
      icon: ArrowLeftRight,
      keys: "Ctrl E",
      run: () => (view === "code" ? onViewChange("form") : showCode()),
    },
    nextProblem: {
      label: "Go to the next problem",
      icon: ArrowDownToDot,
      keys: "F8",
      run(): void {
        showCode();
        editor.current?.goToNextMarker();
      },
    },
    format: {
      label: "Format",
      icon: TextAlignStart,
      run(): void {
        const { text } = session.getState();
        const { value } = readText(text);
        if (value !== undefined) session.type(formatText(text, value));
      },
    },
    undo: { label: "Undo", icon: Undo2, keys: "Ctrl Z", run: () => editor.current?.undo() },
    redo: { label: "Redo", icon: Redo2, keys: "Ctrl Shift Z", run: () => editor.current?.redo() },
    save: { label: "Save now", icon: Save, keys: "Ctrl S", run: session.save },
  };
  usePageCommands(Object.values(commands));

  function commandOf({
    key,
    ctrlKey,
    metaKey,
    altKey,
    shiftKey,
    target,
  }: KeyboardEvent): PageCommand | undefined {
    const isIn = (selector: string): boolean =>
      target instanceof Element && !!target.closest(selector);
    if (altKey || isIn("[role=dialog]")) return undefined;
    if (key === "F8") return isIn(".monaco-editor") ? undefined : commands.nextProblem;
    if (!ctrlKey && !metaKey) return undefined;
    const letter = key.toLowerCase();
    if (letter === "s") return commands.save;
    if (letter === "e") return commands.switchView;
    if (letter !== "z" || isIn(HAS_OWN_HISTORY)) return undefined;
    return shiftKey ? commands.redo : commands.undo;
  }

  function handleKey(event: KeyboardEvent): void {
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    command.run();
  }
  useKeyDown(handleKey, { capture: true });

  return commands;
}
