"use client";

import { notFound, useParams, useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import { SearchInput } from "@/components/ui/field";

/** Changes the address's query in place. An empty value removes its key, and paging restarts. */
export function setUrlQuery(values: Record<string, string | undefined>): void {
  const url = new URL(location.href);
  url.searchParams.delete("page");
  for (const [key, value] of Object.entries(values)) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  history.replaceState(null, "", url);
}

/** State that is kept in the address, so that a view can be reloaded and shared. */
export function useUrlValue(key: string): [string | undefined, (value?: string) => void] {
  return [useSearchParams().get(key) || undefined, (value) => setUrlQuery({ [key]: value })];
}

/** The same for one of a few values. The first is the default, and stays out of the address. */
export function useUrlChoice<const Value extends string>(
  key: string,
  choices: readonly [{ value: Value }, ...{ value: Value }[]],
): [Value, (value: Value) => void] {
  const [written, write] = useUrlValue(key);
  const [usual] = choices;
  const chosen = choices.find(({ value }) => value === written) ?? usual;
  return [chosen.value, (value) => write(value === usual.value ? undefined : value)];
}

/** A named part of the page's path, which Next hands over still encoded. */
export function usePathValue(name: string): string {
  return decodeURIComponent(String(useParams()[name]));
}

/** The number in the path of a change request or a release. */
export function usePathNumber(): number {
  const written = usePathValue("number");
  if (!/^[1-9]\d{0,8}$/.test(written)) notFound();
  return Number(written);
}

const TYPING_PAUSE_MS = 120;

/** A search box for the address's `q`. The / key moves to it. */
export function UrlSearch({ label, className }: { label: string; className?: string }): ReactNode {
  const [query = "", setQuery] = useUrlValue("q");
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = query;
  }, [query]);
  useEffect(() => () => clearTimeout(timer.current), []);

  return (
    <SearchInput
      ref={input}
      label={label}
      maxLength={200}
      className={className}
      onChange={({ target }) => {
        clearTimeout(timer.current);
        timer.current = setTimeout(() => setQuery(target.value), TYPING_PAUSE_MS);
      }}
    />
  );
}
