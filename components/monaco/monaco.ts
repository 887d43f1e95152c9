import { loader } from "@monaco-editor/react";
import * as monaco from "monaco-editor/editor";
import "monaco-editor/features/register.all";
import { jsonDefaults } from "monaco-editor/languages/features/json/register";
import { DOCUMENT_SCHEMAS } from "./document-schemas";
import { registerProviders } from "./providers";
import { followPageTheme } from "./theme";
import "./monaco.css";

// Importing this module sets Monaco up. Only the lazily loaded views may do so.

self.MonacoEnvironment = {
  getWorker: (_id: string, label: string): Worker =>
    new Worker(`/workers/${label === "json" ? "json" : "editor"}.js`, { type: "module" }),
};
// Left alone, the loader fetches Monaco from a CDN. It would also set this global, which browser
// automation expects.
loader.config({ monaco });
Object.assign(self, { monaco });

// The engine judges documents, in the words that the API and the gateway use. Monaco's JSON service
// only completes and explains keywords.
jsonDefaults.setDiagnosticsOptions({
  validate: false,
  enableSchemaRequest: false,
  schemas: DOCUMENT_SCHEMAS,
});
jsonDefaults.setModeConfiguration({
  ...jsonDefaults.modeConfiguration,
  diagnostics: false,
  colors: false,
});

// Monaco would swallow the command palette's shortcut as the start of a chord.
monaco.editor.addKeybindingRule({
  keybinding: monaco.KeyMod.CtrlCmd | monaco.KeyCode.KeyK,
  command: null,
});

registerProviders();
followPageTheme();

export const BASE_OPTIONS = {
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue("--font-mono"),
  fontSize: 12.5,
  lineHeight: 20,
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  overviewRulerBorder: false,
  stickyScroll: { enabled: false },
  lineNumbersMinChars: 4,
  wordWrap: "on",
  wrappingIndent: "indent",
  fixedOverflowWidgets: true,
  // An address in a description is somebody else's text, not a link of ours.
  links: false,
  occurrencesHighlight: "off",
  unicodeHighlight: { invisibleCharacters: true, includeStrings: true, ambiguousCharacters: false },
} satisfies monaco.editor.IEditorOptions;

// Columns are measured once, and that may happen before the web font has arrived.
document.fonts.addEventListener("loadingdone", () => monaco.editor.remeasureFonts());

/** Tab indents. After Escape it moves on instead, so that the editor never traps the keyboard. */
export function releaseTabOnEscape(editor: monaco.editor.ICodeEditor): void {
  editor.onKeyDown(({ keyCode }) => {
    if (keyCode === monaco.KeyCode.Escape) editor.updateOptions({ tabFocusMode: true });
    else if (keyCode !== monaco.KeyCode.Tab && keyCode !== monaco.KeyCode.Shift) {
      if (editor.getRawOptions().tabFocusMode) editor.updateOptions({ tabFocusMode: false });
    }
  });
}
