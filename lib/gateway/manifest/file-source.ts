import { unwatchFile, watchFile } from "node:fs";
import type { ManifestSource, Release } from "./catalogue.ts";

const POLL_INTERVAL_MS = 250;

/** Serves a file, and again whenever it changes. A save that cannot be read changes nothing. */
export function fileSource(file: string, read: () => Release): ManifestSource {
  return async (catalogue, log, stopping) => {
    const reload = (): void => {
      try {
        catalogue.offer(read());
      } catch (error) {
        const reason = (error as Error).message;
        log.error({ reason }, "Cannot read the manifest file; the last one stays in force");
      }
    };
    // Polling the path also follows editors and orchestrators that replace the file or its link.
    watchFile(file, { interval: POLL_INTERVAL_MS, persistent: false }, reload);
    stopping.addEventListener("abort", () => unwatchFile(file, reload));
    catalogue.offer(read());
  };
}
