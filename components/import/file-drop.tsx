"use client";

import clsx from "clsx";
import { FileJson, Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Callout } from "@/components/ui/callout";
import { readTextFile, type TextFile } from "./read-text-file";

interface FileDropProps {
  file?: TextFile;
  /** Undefined when the chosen file cannot be read, so that an earlier one is not taken for it. */
  onChange: (file?: TextFile) => void;
}

/** The input covers the box, so the browser's own handling of a dropped file applies. */
export function FileDrop({ file, onChange }: FileDropProps): ReactNode {
  const [isOver, setOver] = useState(false);
  const [fault, setFault] = useState<string>();
  const name = file?.name;
  const Icon = name ? FileJson : Upload;

  async function take(chosen: File): Promise<void> {
    setFault(undefined);
    try {
      onChange(await readTextFile(chosen));
    } catch (error) {
      onChange(undefined);
      setFault((error as Error).message);
    }
  }

  return (
    <>
      <div
        className={clsx(
          "relative flex flex-col items-center rounded-lg border border-dashed px-6 py-12 text-center outline-accent has-focus-visible:outline-2",
          isOver
            ? "border-accent bg-accent-soft"
            : "border-line-strong bg-sunken hover:border-faint",
        )}
      >
        <Icon className={clsx("mb-3 size-5", name ? "text-accent" : "text-faint")} />
        <p className="wrap-anywhere font-medium">{name ?? "Drop a file here, or choose one"}</p>
        <p className="text-faint text-xs">{name ? "Drop another to replace it" : "JSON or YAML"}</p>
        <input
          type="file"
          aria-label="File"
          onDragEnter={() => setOver(true)}
          onDragLeave={() => setOver(false)}
          onDrop={() => setOver(false)}
          onChange={({ target }) => {
            const [chosen] = target.files ?? [];
            if (chosen) take(chosen);
            // Choosing the same file again, once it is mended, must count as a change.
            target.value = "";
          }}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
        />
      </div>
      {fault && <Callout tone="danger">{fault}</Callout>}
    </>
  );
}
