import type { Contract, SharedDefinitions } from "../contract/types.ts";

export type ImportNote = {
  tool: string;
  /** The place in the tool, such as "/inputSchema/properties/slices/type". */
  pointer: string;
  message: string;
};

export interface ImportResult {
  contracts: Contract[];
  /** What was mended on the way in. */
  notices: ImportNote[];
  /** Tools that were left out, and why. */
  rejected: ImportNote[];
  /** The shared types that came with the contracts, from an OpenAPI document's components. */
  shared?: { $defs: SharedDefinitions };
}
