import type { Blocker, ChangeItem } from "../../api/operations/change-shapes.ts";
import { publishChange } from "../../api/operations/changes.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { CommandError, type CommonOptions, type ConfigureCommand } from "../command.ts";
import { parseNumber } from "../number-argument.ts";
import { printJson, printLine, printNote } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";
import { printItems } from "../report/change-request.ts";

interface PublishOptions extends CommonOptions {
  acceptBreaking?: string;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("<number>", "the change request", parseNumber)
    .option("--accept-breaking <reason>", "why a breaking or unknown change may go out")
    .action(runPublish);
};

/** Shows the tools that stand in the way, and the calls that they would break. */
function explainRefusal(error: unknown): never {
  if (!(error instanceof CommandError)) throw error;
  const { problem } = error.details as { problem?: { blockers?: Blocker[]; items?: ChangeItem[] } };
  printItems(problem?.items ?? [], printNote);
  if (!problem?.blockers?.some(({ code }) => code === "breaking-reason")) throw error;
  throw new CommandError(`${error.message} Give it with --accept-breaking.`, 1, error.details);
}

async function runPublish(number: number, { acceptBreaking, json }: PublishOptions): Promise<void> {
  const published = await connectToRegistry()
    .call(publishChange, { number, acceptBreaking })
    .catch(explainRefusal);
  if (json) return printJson({ changeRequest: number, ...published });

  const { release, environment, manifests, wasAlreadyPublished } = published;
  const verb = wasAlreadyPublished ? "was already published" : "is published";
  const changed = manifests.length > 0 ? `: ${listOf(manifests)}` : "";
  printLine(`Change request ${number} ${verb} as release ${release} in ${environment}${changed}.`);
}
