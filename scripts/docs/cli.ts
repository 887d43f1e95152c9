import type { Command } from "commander";
import { createProgram } from "../../lib/cli/program.ts";

export const file = "docs/reference/cli.md";

function sectionsOf(command: Command, name: string): string[] {
  const help = command.configureHelp({ helpWidth: 100 }).helpInformation().trimEnd();
  return [
    `## ${name}\n\n\`\`\`text\n${help}\n\`\`\``,
    ...command.commands.flatMap((inner) => sectionsOf(inner, `${name} ${inner.name()}`)),
  ];
}

export async function render(): Promise<string> {
  const program = await createProgram(() => true);
  const introduction = [
    "# Command line",
    "Every command takes `--json`. Exit 0 is success, 1 is findings or a refusal by policy, and 2 is a failure to run. `TOOLCHARTER_URL` and `TOOLCHARTER_TOKEN` name the registry. Commands on files use the nearest `shared.json`.",
  ];
  const sections = program.commands.flatMap((command) => sectionsOf(command, command.name()));
  return `${[...introduction, ...sections].join("\n\n")}\n`;
}
