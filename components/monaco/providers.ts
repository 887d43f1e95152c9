import { getLocation } from "jsonc-parser";
import { editor, languages, type Position, type Range } from "monaco-editor/editor";
import type { SharedDefinitions } from "@/lib/engine/contract/types";
import { formatDocument } from "@/lib/engine/design/document-text";
import { suggestAt } from "@/lib/engine/design/suggestions";
import { getOwn } from "@/lib/engine/json/value";
import { parseSharedReference } from "@/lib/engine/shared/references";
import { revealInvisible } from "@/lib/engine/text/invisible";
import { markersOf, toMarkerData } from "./markers";
import { rangeOfOffsets } from "./ranges";

/** Providers are global in Monaco. A model without an entry here holds data, not schemas. */
export const sharedTypesOfModel = new WeakMap<editor.ITextModel, SharedDefinitions>();

const APPLY_FIX = "toolcharter.applyFix";

export function registerProviders(): void {
  editor.registerCommand(APPLY_FIX, (_services, apply: () => void) => apply());
  languages.registerCompletionItemProvider("json", {
    triggerCharacters: ['"', "#", "/"],
    provideCompletionItems: complete,
  });
  languages.registerHoverProvider("json", { provideHover: describeSharedType });
  languages.registerCodeActionProvider(
    "json",
    { provideCodeActions: offerFixes },
    { providedCodeActionKinds: ["quickfix"] },
  );
}

function complete(model: editor.ITextModel, position: Position): languages.CompletionList {
  const shared = sharedTypesOfModel.get(model);
  if (!shared) return { suggestions: [] };
  const offset = model.getOffsetAt(position);
  const { start, end, suggestions } = suggestAt(model.getValue(), offset, shared);
  return {
    suggestions: suggestions.map(({ label, text, detail }) => ({
      label: revealInvisible(label),
      kind: languages.CompletionItemKind.Reference,
      detail: detail && revealInvisible(detail),
      insertText: text,
      filterText: text,
      range: rangeOfOffsets(model, start, end),
    })),
  };
}

function describeSharedType(model: editor.ITextModel, position: Position): languages.Hover | null {
  const { path, previousNode } = getLocation(model.getValue(), model.getOffsetAt(position));
  if (path.at(-1) !== "$ref" || previousNode?.type !== "string") return null;
  const within = model.uri.path.endsWith("/schema.json") ? "type" : "contract";
  const reference = parseSharedReference(previousNode.value, within);
  const type = reference && getOwn(sharedTypesOfModel.get(model), reference.name);
  if (!reference || type === undefined) return null;
  // Hovers are Markdown. Every line of JSON starts with a space or a bracket and holds no line
  // break of its author's, so nothing in the type can close the fence.
  const body = formatDocument(type);
  const name = JSON.stringify(reference.name);
  return {
    range: rangeOfOffsets(model, previousNode.offset, previousNode.offset + previousNode.length),
    contents: [{ value: `\`\`\`json\n// Shared type ${name}\n${body}\n\`\`\`` }],
  };
}

function offerFixes(model: editor.ITextModel, selection: Range): languages.CodeActionList {
  const actions = markersOf(model).flatMap((placed): languages.CodeAction[] => {
    const { fix } = placed.marker;
    if (!fix || placed.range.startLineNumber !== selection.startLineNumber) return [];
    const command = { id: APPLY_FIX, title: fix.title, arguments: [fix.apply] };
    return [{ title: fix.title, kind: "quickfix", diagnostics: [toMarkerData(placed)], command }];
  });
  return { actions, dispose: () => undefined };
}
