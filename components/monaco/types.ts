import type { ReactNode, Ref } from "react";
import type { SharedDefinitions } from "@/lib/engine/contract/types";
import type { LintSeverity } from "@/lib/engine/lint/types";

export interface Marker {
  /** A JSON Pointer, or an offset in text that does not parse. A missing place marks its parent. */
  at: string | number;
  severity: LintSeverity;
  message: string;
  /** Such as a lint rule's id. */
  code?: string;
  fix?: { title: string; apply: () => void };
}

export interface JsonEditorHandle {
  /** Scrolls to a place, selects it and takes the focus. */
  reveal: (at: Marker["at"]) => void;
  focus: () => void;
  /** Moves to the marker after the cursor, and shows its message. */
  goToNextMarker: () => void;
  undo: () => void;
  redo: () => void;
}

export interface JsonEditorProps {
  value: string;
  onChange: (text: string) => void;
  /** What a screen reader calls the editor. */
  label: string;
  /** Chooses what is completed and explained. */
  kind?: "contract" | "schema" | "data";
  /** The shared types to complete and to show on hover. */
  shared?: SharedDefinitions;
  markers?: readonly Marker[];
  /** Grow with the text, up to this many lines. Otherwise the editor fills its parent. */
  maxLines?: number;
  ref?: Ref<JsonEditorHandle>;
}

export type DiffSide = "before" | "after";

/** Content shown under a line, such as a comment thread or a breaking change. */
export interface DiffAnnotation {
  key: string;
  side: DiffSide;
  pointer: string;
  content: ReactNode;
}

export interface JsonDiffProps {
  /** Empty for a document that is new. */
  before: string;
  /** Empty for a document that was removed. */
  after: string;
  label: string;
  layout: "split" | "unified";
  markers?: readonly (Marker & { side: DiffSide })[];
  annotations?: readonly DiffAnnotation[];
  /** Offers a comment button in the gutter, and the C key. */
  onComment?: (side: DiffSide, pointer: string) => void;
}
