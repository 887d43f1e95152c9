"use client";

import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import type { JsonValue } from "@/lib/engine/json/value";
import { countOf } from "@/lib/engine/text/phrases";
import { Button } from "./button";
import { CodeFrame } from "./code-block";
import { type JsonLine, jsonLinesOf, nearestPointer } from "./json-lines";
import { Revealed } from "./plain-text";

interface JsonViewProps {
  value: unknown;
  /** Places to mark. One that is missing from the value marks its nearest ancestor. */
  marks?: readonly { pointer: string; message?: string }[];
  /** Lines shown before "Show more". A marked line is always shown. */
  maxLines?: number;
  className?: string;
}

/** A manifest can run to a hundred thousand lines, which would freeze the page if shown at once. */
const LINES_A_STEP = 500;

const VALUE_COLOURS: Record<JsonLine["kind"], string> = {
  string: "text-success",
  scalar: "text-accent",
  open: "text-faint",
  close: "text-faint",
};

/** Read-only JSON that needs no editor. */
export function JsonView({
  value,
  marks = [],
  maxLines = 40,
  className,
}: JsonViewProps): ReactNode {
  const [asked, setAsked] = useState(0);
  const lines = useMemo(() => jsonLinesOf((value ?? null) as JsonValue), [value]);
  const placed = marks.map((mark) => ({ ...mark, pointer: nearestPointer(lines, mark.pointer) }));
  const marksOn = (line: JsonLine): typeof placed =>
    line.kind === "close" ? [] : placed.filter((mark) => mark.pointer === line.pointer);

  const lastMarked = lines.findLastIndex((line) => marksOn(line).length > 0);
  const shown = lines.slice(0, Math.max(asked, maxLines, lastMarked + 2));
  const step = Math.min(lines.length - shown.length, LINES_A_STEP);

  return (
    <CodeFrame copy={() => JSON.stringify(value, null, 2)} className={className}>
      {shown.map((line) => (
        <Line key={`${line.kind}${line.pointer}`} line={line} marks={marksOn(line)} />
      ))}
      {step > 0 && (
        <Button
          variant="ghost"
          size="sm"
          className="ml-1 font-sans"
          onClick={() => setAsked(shown.length + step)}
        >
          Show {countOf(step, "more line")}
        </Button>
      )}
    </CodeFrame>
  );
}

function Line({ line, marks }: { line: JsonLine; marks: { message?: string }[] }): ReactNode {
  const messages = new Set(marks.flatMap((mark) => mark.message ?? []));
  return (
    <div
      className={clsx(
        "wrap-anywhere whitespace-pre-wrap pr-3",
        marks.length > 0 && "bg-danger-soft shadow-[inset_2px_0_var(--color-danger)]",
      )}
      style={{ paddingLeft: `calc(0.75rem + ${line.depth * 2}ch)` }}
    >
      {line.key !== undefined && <Revealed>{`${JSON.stringify(line.key)}: `}</Revealed>}
      <span className={VALUE_COLOURS[line.kind]}>
        <Revealed>{line.text}</Revealed>
      </span>
      {line.comma && <span className="text-faint">,</span>}
      {[...messages].map((message) => (
        <div key={message} className="select-none pb-0.5 font-sans text-danger">
          <Revealed>{message}</Revealed>
        </div>
      ))}
    </div>
  );
}
