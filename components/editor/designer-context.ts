import { createContext, use, useSyncExternalStore } from "react";
import type { Marker } from "@/components/monaco/types";
import { useProvided } from "@/components/ui/use-provided";
import type { SharedDefinitions } from "@/lib/engine/contract/types";
import type { ContractDiff } from "@/lib/engine/diff/types";
import type { JsonSyntaxError } from "@/lib/engine/json/parse";
import type { JsonObject } from "@/lib/engine/json/value";
import type { ParsedDraft } from "./draft/parsed-draft";
import type { Problem } from "./problems";

/** What the engine says of the draft. Each part trails the text by as long as its check takes. */
export interface Analysis {
  problems: Problem[];
  /** True until every check has answered for the present text. */
  isChecking: boolean;
  /** Against the published version, if there is one. */
  diff: { output: ContractDiff | undefined; error: Error | undefined; isCurrent: boolean };
}

/**
 * One draft, of a contract or a shared type, as every view of the designer sees it. What changes
 * with most keystrokes is left to `useDocument` and `useProblems`.
 */
export interface Designer {
  kind: "contract" | "type";
  /** Set while the text is half typed, and the document is behind it. */
  syntaxError: JsonSyntaxError | undefined;
  shared: SharedDefinitions;
}

/** These never change, so a component that needs nothing else can sit out a keystroke. */
export interface DesignerActions {
  parsed: ParsedDraft;
  /** Applies an edit to the newest text, unless that text does not parse. */
  change: (edit: (document: JsonObject) => JsonObject) => void;
  /** Shows a place in the code view. */
  reveal: (at: Marker["at"]) => void;
}

export const DesignerContext = createContext<Designer | undefined>(undefined);

export const DesignerActionsContext = createContext<DesignerActions | undefined>(undefined);

export const ProblemsContext = createContext<Problem[]>([]);

export function useDesignerActions(): DesignerActions {
  return useProvided(DesignerActionsContext);
}

export function useDesigner(): Designer {
  return useProvided(DesignerContext);
}

export function useProblems(): Problem[] {
  return use(ProblemsContext);
}

/** Something read from the document, as JSON. Only an edit that changes it renders the caller. */
export function useDocument<Part>(select: (document: JsonObject) => Part): Part {
  const { parsed } = useDesignerActions();
  let last: { document: JsonObject; part: Part; text: string | undefined } | undefined;
  // The store also speaks when only the state of saving changes, and React asks more than once.
  const read = (): NonNullable<typeof last> => {
    const { document } = parsed.read();
    if (last?.document === document) return last;
    const part = select(document);
    last = { document, part, text: JSON.stringify(part) };
    return last;
  };
  // Compared as text, because every edit parses into new objects, and the order of keys matters.
  useSyncExternalStore(parsed.subscribe, () => read().text);
  return read().part;
}
