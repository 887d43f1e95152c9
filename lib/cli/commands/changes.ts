import { Option } from "commander";
import type { Client } from "../../api/client/client.ts";
import {
  CHANGE_STATUSES,
  type ChangeStatus,
  type ChangeSummary,
} from "../../api/operations/change-shapes.ts";
import { getChange, listChanges, rerunChecks, updateChange } from "../../api/operations/changes.ts";
import { listThreads, type Thread } from "../../api/operations/reviews.ts";
import { describeSubject, subjectOfKey } from "../../engine/contract/subject.ts";
import { CommandError, type CommonOptions, type ConfigureCommand } from "../command.ts";
import { parseNumber } from "../number-argument.ts";
import { printJson, printLine, styled } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";
import { printBlockers, printItems } from "../report/change-request.ts";
import { verdictSpan } from "../report/changes.ts";

interface ChangesOptions extends CommonOptions {
  status: ChangeStatus | "active";
  inbox?: boolean;
  limit: number;
  close?: boolean;
  retry?: boolean;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("[number]", "the change request to show", parseNumber)
    .addOption(
      new Option("--status <status>", "which to list")
        .choices(["active", ...CHANGE_STATUSES])
        .default("active"),
    )
    .option("--inbox", "list only those that wait for your review")
    .option("--limit <count>", "how many to list", parseNumber, 50)
    .option("--retry", "first start again checks that did not finish")
    .option("--close", "close the change request")
    .action((number: number | undefined, options: ChangesOptions) =>
      number === undefined
        ? list(connectToRegistry(), options)
        : show(connectToRegistry(), number, options),
    );
};

function printHeading({ number, title, status, verdict, author, approvals }: ChangeSummary): void {
  printLine(
    styled("bold", `#${number} ${title}`),
    `  ${status}  `,
    verdict === null ? "unchecked" : verdictSpan(verdict),
    styled("dim", `  by ${author.email}, approvals ${approvals.given} of ${approvals.required}`),
  );
}

function printThread({ key, pointer, isOutdated, comments }: Thread): void {
  const place =
    key === null ? "the request" : `${describeSubject(subjectOfKey(key))} ${pointer}`.trimEnd();
  printLine(styled("dim", `On ${place}${isOutdated ? ", which has since been edited" : ""}:`));
  for (const { author, body } of comments) printLine(`  ${author.email}: ${body}`);
}

async function list(
  client: Client,
  { status, inbox, limit, close, retry, json }: ChangesOptions,
): Promise<void> {
  if (close || retry) throw new CommandError("Name the change request, by its number.");
  const found = await client.call(listChanges, {
    status,
    limit,
    view: inbox ? "inbox" : undefined,
  });
  if (json) return printJson(found);
  found.changes.forEach(printHeading);
  printLine(found.total === 0 ? "There are none." : `${found.changes.length} of ${found.total}.`);
}

async function show(
  client: Client,
  number: number,
  { close, retry, json }: ChangesOptions,
): Promise<void> {
  if (retry) await client.call(rerunChecks, { number });
  const change = close
    ? await client.call(updateChange, { number, state: "closed" })
    : await client.call(getChange, { number, wait: 60 });
  const { threads } = await client.call(listThreads, { number });
  if (json) return printJson({ ...change, threads });

  printHeading(change);
  if (close) return;
  if (change.description) printLine(change.description);
  printLine();
  printItems(change.items);
  printLine();
  for (const { name, status, summary } of change.checkResults)
    printLine(`${name}: ${status}. ${summary}`);
  for (const { reviewer, decision, body, lapsed } of change.reviews) {
    printLine(
      `${reviewer.email}: ${decision}. ${body}`,
      styled("dim", lapsed ? ` Lapsed: ${lapsed}` : ""),
    );
  }
  threads.filter(({ resolvedBy }) => resolvedBy === null).forEach(printThread);
  printBlockers(change.blockers);
  if (change.viewer.mayApprove && change.stamp) {
    printLine(`To approve exactly this: toolcharter approve ${number} --stamp ${change.stamp}`);
  }
}
