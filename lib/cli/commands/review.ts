import type { Client } from "../../api/client/client.ts";
import { getChange } from "../../api/operations/changes.ts";
import { startThread, submitReview } from "../../api/operations/reviews.ts";
import { subjectKey } from "../../engine/contract/subject.ts";
import { CommandError, type CommonOptions, type ConfigureCommand } from "../command.ts";
import { parseNumber } from "../number-argument.ts";
import { printJson, printLine } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";

interface ReviewOptions extends CommonOptions {
  comment: string;
  requestChanges?: boolean;
  item?: string;
  pointer?: string;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("<number>", "the change request", parseNumber)
    .requiredOption("--comment <text>", "what you have to say")
    .option("--request-changes", "block it until its content changes")
    .option("--item <name>", "anchor the comment to a tool, as TOOL or SERVER/TOOL, or to a type")
    .option("--pointer <pointer>", "with --item: the place in it, such as /description")
    .action(runReview);
};

/** A bare name is that of the request's only such item, or else of a shared type. */
async function keyOf(client: Client, number: number, item: string): Promise<string> {
  // A request's items exist once its checks have found them.
  const { items } = await client.call(getChange, { number, wait: 60 });
  if (item.includes("/")) return `tool:${item}`;
  const [only, ...others] = items.filter(({ name }) => name === item);
  return subjectKey(only && others.length === 0 ? only : { kind: "type", name: item });
}

async function runReview(number: number, options: ReviewOptions): Promise<void> {
  const { comment: body, requestChanges, item, pointer, json } = options;
  if (pointer !== undefined && item === undefined)
    throw new CommandError("--pointer needs --item.");
  if (pointer && !pointer.startsWith("/")) throw new CommandError("--pointer must begin with /.");
  const client = connectToRegistry();
  const comment = { key: item && (await keyOf(client, number, item)), pointer, body };
  if (requestChanges) {
    await client.call(submitReview, { number, decision: "request-changes", comments: [comment] });
  } else {
    await client.call(startThread, { number, ...comment });
  }
  if (json)
    return printJson({
      changeRequest: number,
      decision: requestChanges ? "request-changes" : "comment",
    });
  printLine(
    `${requestChanges ? "Asked for changes to" : "Commented on"} change request ${number}.`,
  );
}
