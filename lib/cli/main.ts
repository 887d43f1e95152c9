import { CommanderError } from "commander";
import { CommandError } from "./command.ts";
import { printJson, printNote } from "./output.ts";
import { createProgram } from "./program.ts";

function reportFailure(error: unknown, asJson: boolean): number {
  // Commander has already printed its help, version or usage error.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;

  const message = error instanceof Error ? error.message : String(error);
  const known = error instanceof CommandError ? error : undefined;
  if (asJson) printJson({ error: message, ...known?.details });
  printNote(`toolcharter: ${message}`);
  return known?.exitCode ?? 2;
}

// A reader such as `head` may close the pipe before the output ends.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

async function run(words: string[]): Promise<void> {
  const commandName = words[0] === "help" ? words[1] : words[0];
  try {
    const program = await createProgram((name) => name === commandName);
    await program.parseAsync(words, { from: "user" });
  } catch (error) {
    process.exitCode = reportFailure(error, words.includes("--json"));
  }
}

void run(process.argv.slice(2));
