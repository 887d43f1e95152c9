import { CommanderError } from "commander";
import { CommandError } from "./command.ts";
import { printJson, printNote } from "./output.ts";
import { createProgram } from "./program.ts";

function reportFailure(error: unknown, asJson: boolean): number {
  if (error instanceof CommanderError) {
    // Commander has already printed its help, version or usage error.
    if (error.exitCode === 0) return 0;
    if (asJson) printJson({ error: error.message.replace(/^error: /, "") });
    return 2;
  }

  const message = error instanceof Error ? error.message : String(error);
  const known = error instanceof CommandError ? error : undefined;
  if (asJson) printJson({ error: message, ...known?.details });
  printNote(`toolcharter: ${message}`);
  return known?.exitCode ?? 2;
}

/** Output that was lost is a failure to run, unless its reader, such as `head`, wanted no more. */
function reportLostOutput(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") return;
  printNote(`toolcharter: Cannot write the output: ${error.message}`);
  process.once("exit", () => {
    process.exitCode = 2;
  });
}

process.stdout.once("error", reportLostOutput);
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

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
