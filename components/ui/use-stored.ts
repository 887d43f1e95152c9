import { useMemo, useSyncExternalStore } from "react";

function subscribe(notify: () => void): () => void {
  addEventListener("storage", notify);
  return () => removeEventListener("storage", notify);
}

/** State that outlives a reload, and that this browser's tabs share. Undefined removes it. */
export function useStored<Value>(name: string): [Value | undefined, (value?: Value) => void] {
  const key = `toolcharter:${name}`;
  const text = useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(key),
    () => null,
  );
  const value = useMemo(() => (text === null ? undefined : JSON.parse(text)), [text]);

  function store(next?: Value): void {
    if (next === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(next));
    // The browser tells only the other tabs.
    dispatchEvent(new StorageEvent("storage", { key }));
  }
  return [value, store];
}
