import clsx from "clsx";
import { CornerDownRight } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { Sentence } from "@/components/contract/sentence";
import { JsonEditor } from "@/components/monaco/json-editor";
import type { JsonEditorHandle, Marker } from "@/components/monaco/types";
import { formatDocument } from "@/lib/engine/design/document-text";
import { readText } from "@/lib/engine/design/draft-text";
import { type JsonValue, jsonEqual } from "@/lib/engine/json/value";
import type { Violation } from "@/lib/engine/validate/types";

export const NO_VIOLATIONS: readonly Violation[] = [];

interface PayloadEditorProps {
  label: string;
  value: JsonValue;
  onChange: (value: JsonValue) => void;
  violations: readonly Violation[];
  /** The violations are what the author asked for, so they are shown calmly. */
  isExpected?: boolean;
  /** False where the violations are spelled out elsewhere. */
  listsViolations?: boolean;
}

/** Edits a JSON value as text, and marks where it fails. Half-typed text leaves the value be. */
export function PayloadEditor({
  label,
  value,
  onChange,
  violations,
  isExpected,
  listsViolations = true,
}: PayloadEditorProps): ReactNode {
  const editor = useRef<JsonEditorHandle>(null);
  const [typed, setTyped] = useState<{ text: string; value: JsonValue }>();
  const text = typed && jsonEqual(typed.value, value) ? typed.text : formatDocument(value);
  const syntaxError = useMemo(() => readText(text).error, [text]);

  const markers = useMemo((): Marker[] => {
    if (syntaxError)
      return [{ at: syntaxError.offset, severity: "error", message: syntaxError.message }];
    const severity = isExpected ? "info" : "error";
    return violations.map(({ pointer, message }) => ({ at: pointer, severity, message }));
  }, [syntaxError, violations, isExpected]);

  function type(next: string): void {
    const read = readText(next).value;
    setTyped({ text: next, value: read === undefined ? value : read });
    if (read !== undefined && !jsonEqual(read, value)) onChange(read);
  }

  const isWrong = markers.some(({ severity }) => severity === "error");
  return (
    <div
      className={clsx(
        "rounded-md border bg-surface",
        isWrong ? "border-danger/60" : "border-line-strong",
      )}
    >
      <div className="overflow-clip rounded-[5px]">
        <JsonEditor
          ref={editor}
          label={label}
          value={text}
          onChange={type}
          markers={markers}
          maxLines={16}
        />
      </div>
      {markers.length > 0 && (listsViolations || syntaxError) && (
        <ul
          aria-label={`Violations in ${label.toLowerCase()}`}
          className={clsx(
            "rounded-b-[5px] border-t py-1",
            isWrong ? "bg-danger-soft" : "bg-sunken",
          )}
        >
          {markers.map(({ at, message }, index) => (
            <li key={index}>
              <button
                type="button"
                onClick={() => editor.current?.reveal(at)}
                className="flex w-full items-start gap-2 px-3 py-0.5 text-left text-xs leading-5 -outline-offset-2"
              >
                <CornerDownRight
                  className={clsx("mt-1 size-3 shrink-0", isWrong ? "text-danger" : "text-faint")}
                />
                <Sentence>{message}</Sentence>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
