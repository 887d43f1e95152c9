import { pathToFileURL } from "node:url";
import { PACKAGE_ROOT } from "../lib/db/package-root.ts";
import type * as Library from "../lib/index.ts";

/** What users import. The source, run through tsx, is slowed by the naming of every closure. */
export const library: typeof Library = await import(
  pathToFileURL(`${PACKAGE_ROOT}/dist/library/index.js`).href
);
