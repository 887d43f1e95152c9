import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import type { ConfigureCommand } from "./command.ts";

const COMMAND_GROUPS: Record<string, Record<string, string>> = {
  "On files:": {
    import: "Turn tool definitions, an OpenAPI document or a live server into contracts",
    lint: "Find design mistakes in contracts",
    diff: "Compare two versions, with a witness for each break",
    validate: "Check one payload against a contract",
    test: "Run contracts' examples and replay recorded calls",
    select: "Check that each contract's prompts pick it from its toolset",
    export: "Write contracts in a model provider's format",
  },
  "With a registry:": {
    push: "Open a change request from a file or a registry folder",
    changes: "List change requests, or show one with its witnesses and blockers",
    review: "Comment on a change request, or ask for changes",
    approve: "Approve a change request",
    publish: "Publish an approved change request",
    pull: "Write the registry to a folder",
    check: "Lint and diff a folder against the registry, as a CI gate",
    duplicates: "Find repeated shapes, and extract a shared type",
    releases: "List releases, or show what agents were served at a given time",
    promote: "Move a release to the next environment",
    rollback: "Serve an earlier release again",
    drift: "Compare approved contracts with what a live server lists",
    audit: "Search or export the audit log",
  },
  "Running it:": {
    serve: "Run the registry",
    gateway: "Enforce a manifest in front of MCP servers",
    backup: "Write everything in the registry to one file",
    restore: "Load a backup into an empty registry",
    admin: "Recover access, from the registry's own machine",
  },
};

/** Builds the command line. Only the commands that `isNeeded` picks have their code loaded. */
export async function createProgram(isNeeded: (name: string) => boolean): Promise<Command> {
  const program = new Command("toolcharter")
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride();

  for (const [group, summaries] of Object.entries(COMMAND_GROUPS)) {
    for (const [name, summary] of Object.entries(summaries)) {
      const command = program.command(name).description(summary).helpGroup(group);
      if (!isNeeded(name)) continue;
      const module: { configure: ConfigureCommand } = await import(`./commands/${name}.ts`);
      module.configure(command);
      command.option("--json", "print JSON");
      command.showHelpAfterError(`Run "toolcharter ${name} --help" to see how it is used.`);
    }
  }
  return program;
}
