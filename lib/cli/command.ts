import type { Command } from "commander";

/** What each file in `commands/` exports as `configure`: it adds arguments, options and the action. */
export type ConfigureCommand = (command: Command) => void;

/** Options that every command has. */
export interface CommonOptions {
  json?: boolean;
}

/** Marks a run that worked and found something, or that policy refused. */
export function exitWithFindings(): void {
  process.exitCode = 1;
}

/** Ends a command. A refusal by policy exits 1; any other error is a failure to run, and exits 2. */
export class CommandError extends Error {
  override name = "CommandError";

  constructor(
    message: string,
    readonly exitCode: 1 | 2 = 2,
    /** Printed beside the message under `--json`. */
    readonly details: object = {},
  ) {
    super(message);
  }
}
