import { argumentPointer } from "../contract/arguments.ts";
import type { Policy } from "../contract/types.ts";
import type { Violation } from "../validate/types.ts";
import { invalidArguments, type ToolError } from "./channels.ts";

// What a gateway answers when a payload fails its check. The designer's simulator shows the same.

export const MAY_HAVE_RUN =
  "It may have run, and must not be repeated. Check whether it took effect, or tell the user.";

export function refusalOfCall(
  tool: { name: string; policy?: Policy },
  violations: readonly Violation[],
): ToolError {
  const mistakes = violations.filter(({ code }) => code !== "cannot-validate");
  if (mistakes.length === 0) {
    const message = `${tool.name} was not called, because its arguments could not be checked. ${violations[0]?.message}`;
    return { code: "cannot_validate", class: "server", message };
  }
  const neverInvent = tool.policy?.neverInvent?.map(argumentPointer);
  return { ...invalidArguments(tool.name, mistakes), ...(neverInvent && { neverInvent }) };
}

/** It names no place, since even a key of a failed result is the server's text. */
export function refusalOfResult(
  tool: { name: string; isMutation: boolean },
  fault = "does not match its output schema",
): ToolError {
  const advice = tool.isMutation ? MAY_HAVE_RUN : "Changing the arguments will not help.";
  return {
    code: "invalid_result",
    class: "server",
    message: `The result of ${tool.name} was withheld, because it ${fault}.`,
    next: `This is the server's fault. ${advice}`,
  };
}
