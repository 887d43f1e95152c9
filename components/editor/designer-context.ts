import { createContext, use } from "react";
import type { Marker } from "@/components/monaco/types";
import type { Contract, ContractContext, SharedDefinitions } from "@/lib/engine/contract/types";
import type { JsonSyntaxError } from "@/lib/engine/json/parse";
import type { JsonObject } from "@/lib/engine/json/value";
import type { Analysis } from "./use-analysis";

/** One draft, as every view of the designer sees it. */
export interface Designer {
  /** The name that the draft is saved under. */
  tool: string;
  /** The last text that parsed as an object. It may still be malformed as a contract. */
  document: JsonObject;
  /** The document, while the engine finds it sound enough to run. */
  contract: Contract | undefined;
  /** Set while the text is half typed, and `document` is behind it. */
  syntaxError: JsonSyntaxError | undefined;
  shared: SharedDefinitions;
  context: ContractContext;
  analysis: Analysis;
  /** Applies an edit to the newest text. False if that text does not parse. */
  change: (edit: (document: JsonObject) => JsonObject) => boolean;
  /** Shows a place in the code view. */
  reveal: (at: Marker["at"]) => void;
}

export const DesignerContext = createContext<Designer | undefined>(undefined);

export function useDesigner(): Designer {
  const designer = use(DesignerContext);
  if (!designer) throw new Error("useDesigner needs a designer above it.");
  return designer;
}
