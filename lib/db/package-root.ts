import path from "node:path";

/** The build puts all code directly in dist/; this source file is one folder deeper. */
export const IS_BUILT = path.basename(import.meta.dirname) === "dist";

/** Where prisma/, public/ and .next/ are. */
export const PACKAGE_ROOT = path.resolve(import.meta.dirname, IS_BUILT ? ".." : "../..");
