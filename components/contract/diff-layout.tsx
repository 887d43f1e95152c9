"use client";

import type { ReactNode } from "react";
import type { JsonDiffProps } from "@/components/monaco/types";
import { Segmented } from "@/components/ui/tabs";
import { useMediaQuery } from "@/components/ui/use-media-query";
import { useStored } from "@/components/ui/use-stored";
import { escapeInvisibleInJson } from "@/lib/engine/text/invisible";

type Layout = JsonDiffProps["layout"];

const LAYOUTS = [
  { value: "unified", label: "Unified" },
  { value: "split", label: "Split" },
] as const;

/** The reader's choice, kept in their browser. A phone has no room for two columns. */
export function useDiffLayout(): [Layout, (layout: Layout) => void] {
  const [layout = "unified", setLayout] = useStored<Layout>("diff-layout");
  return [useMediaQuery("(width < 48rem)") ? "unified" : layout, setLayout];
}

export function DiffLayoutSwitch(): ReactNode {
  const [layout, setLayout] = useDiffLayout();
  return (
    <Segmented
      label="Diff layout"
      choices={LAYOUTS}
      value={layout}
      onChange={setLayout}
      className="max-md:hidden"
    />
  );
}

/** A document as one side of a diff, with invisible characters as escapes. A missing one is empty. */
export function diffTextOf(document: unknown): string {
  return document == null ? "" : escapeInvisibleInJson(JSON.stringify(document, null, 2));
}
