import type { ReactNode } from "react";

const LINE_WIDTHS = ["w-1/4", "w-2/3", "w-1/3", "w-1/2"];

export function CodePlaceholder(): ReactNode {
  return (
    <div role="status" aria-label="Loading the editor" className="size-full space-y-2.5 px-12 py-4">
      {LINE_WIDTHS.map((width) => (
        <div key={width} className={`h-2.5 animate-pulse rounded bg-current opacity-10 ${width}`} />
      ))}
    </div>
  );
}
