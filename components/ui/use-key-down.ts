import { useEffect, useEffectEvent } from "react";

/** Listens to the whole page. With `capture`, it hears a key before the focused control does. */
export function useKeyDown(handle: (event: KeyboardEvent) => void, { capture = false } = {}): void {
  const latest = useEffectEvent(handle);
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => latest(event);
    addEventListener("keydown", listener, { capture });
    return () => removeEventListener("keydown", listener, { capture });
  }, [capture]);
}
