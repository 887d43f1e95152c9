import clsx from "clsx";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { revealInvisible } from "@/lib/engine/text/invisible";

interface NameInputProps {
  label: string;
  name: string;
  /** Also selects the name, so that typing replaces it. */
  autoFocus?: boolean;
  onRename: (name: string) => void;
  className?: string;
}

/** A name changes when its typing ends: on the way it could pass through another's. */
export function NameInput({
  label,
  name,
  autoFocus,
  onRename,
  className,
}: NameInputProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    if (!autoFocus) return;
    input.current?.focus();
    input.current?.select();
  }, [autoFocus]);

  function commit(): void {
    const wanted = typed?.trim();
    setTyped(undefined);
    if (wanted && wanted !== name) onRename(wanted);
  }

  return (
    <input
      ref={input}
      aria-label={label}
      value={typed ?? revealInvisible(name)}
      spellCheck={false}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === "Enter") commit();
        if (key === "Escape") setTyped(undefined);
      }}
      className={clsx(
        "h-7 min-w-0 truncate rounded-md border border-transparent px-1.5 font-medium font-mono text-xs -outline-offset-1 hover:border-line-strong",
        className,
      )}
    />
  );
}
