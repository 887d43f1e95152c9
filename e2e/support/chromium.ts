import { existsSync } from "node:fs";
import path from "node:path";

/** The headless shell comes first: with no browser window to build, a page costs it half the CPU. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** Undefined leaves the choice to Playwright, which then needs `npx playwright install chromium`. */
export function chromiumOnPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
}
