"use client";

import dynamic from "next/dynamic";
import { CodePlaceholder } from "./code-placeholder";

/** Monaco is fetched when the first editor is shown, so pages without one never load it. */
export const JsonEditor = dynamic(
  () => import("./json-editor-view").then((module) => module.JsonEditorView),
  { ssr: false, loading: CodePlaceholder },
);

/** Starts that fetch early, on a page that will show an editor once its data has come. */
export function preloadEditor(): void {
  // A failure shows when the editor itself is asked for.
  import("./json-editor-view").catch(() => undefined);
}
