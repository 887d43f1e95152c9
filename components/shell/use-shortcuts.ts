import { useRouter } from "next/navigation";
import { useRef } from "react";
import { useKeyDown } from "@/components/ui/use-key-down";
import { ACTIONS, PAGE_DESTINATIONS } from "./destinations";
import { useSession } from "./session";

const TAKES_KEYS =
  "input:not([type=checkbox],[type=radio]), textarea, select, .monaco-editor, [role=dialog], [role=menu]";
const SEQUENCE_TIMEOUT_MS = 1500;

/**
 * Moves the focus along the page's rows. A page with a `data-queue` keeps to the rows in it, unless
 * the focus is on a row outside.
 */
function focusRow(step: 1 | -1): void {
  const current = document.activeElement?.closest<HTMLElement>("[data-row]");
  const queue = document.querySelector("[data-queue]");
  const scope = queue && (!current || queue.contains(current)) ? queue : document;
  const rows = [...scope.querySelectorAll<HTMLElement>("[data-row]")];
  const from = current ?? rows.find((row) => row.ariaCurrent === "true");
  (from ? rows[rows.indexOf(from) + step] : rows[0])?.focus();
}

export function useShortcuts(togglePalette: () => void): void {
  const router = useRouter();
  const { can } = useSession();
  const prefixPressedAt = useRef(Number.NEGATIVE_INFINITY);

  useKeyDown((event) => {
    if (event.defaultPrevented || event.altKey) return;
    if (event.metaKey || event.ctrlKey) {
      if (event.key !== "k") return;
      event.preventDefault();
      togglePalette();
      return;
    }
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;

    const hasPrefix = event.timeStamp - prefixPressedAt.current < SEQUENCE_TIMEOUT_MS;
    prefixPressedAt.current = event.key === "g" ? event.timeStamp : Number.NEGATIVE_INFINITY;
    const keys = hasPrefix ? `g ${event.key}` : event.key;
    const destination = [...PAGE_DESTINATIONS, ...ACTIONS].find((entry) => entry.keys === keys);
    const search = document.querySelector<HTMLElement>("main input[type=search]");

    if (destination && (!destination.needs || can(destination.needs)))
      router.push(destination.href);
    else if (keys === "j" || keys === "k") focusRow(keys === "j" ? 1 : -1);
    else if (keys === "/" && search) search.focus();
    else if (keys === "/" || keys === "?") togglePalette();
    else return;
    event.preventDefault();
  });
}
