import type { LucideIcon } from "lucide-react";
import { type RefObject, useEffect, useRef } from "react";

/** `keys` are only shown, as in "Ctrl E". The page binds them itself. */
export type PageCommand = { label: string; icon: LucideIcon; keys?: string; run: () => void };

const offers = new Set<RefObject<PageCommand[]>>();

/** Offers commands in the palette for as long as the component is on the page. */
export function usePageCommands(commands: PageCommand[]): void {
  const latest = useRef(commands);
  useEffect(() => {
    latest.current = commands;
  });
  useEffect(() => {
    offers.add(latest);
    return () => void offers.delete(latest);
  }, []);
}

/** What the open page offers at this moment. */
export const pageCommands = (): PageCommand[] => [...offers].flatMap((offer) => offer.current);
