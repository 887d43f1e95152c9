import type { ToolError } from "../engine/explain/channels.ts";

/** Ends a tool call with an error that the model gets to read. Its code is the logged outcome. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    readonly error: ToolError,
    /** Details for the operator's log, which the model never sees. */
    override readonly cause?: string,
  ) {
    super(error.message);
  }
}
