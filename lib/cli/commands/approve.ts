import { submitReview } from "../../api/operations/reviews.ts";
import type { CommonOptions, ConfigureCommand } from "../command.ts";
import { parseNumber } from "../number-argument.ts";
import { printJson, printLine } from "../output.ts";
import { connectToRegistry } from "../registry-client.ts";
import { printBlockers } from "../report/change-request.ts";
import { verdictSpan } from "../report/changes.ts";

interface ApproveOptions extends CommonOptions {
  comment?: string;
  stamp?: string;
}

export const configure: ConfigureCommand = (command) => {
  command
    .argument("<number>", "the change request", parseNumber)
    .option("--comment <text>", "a comment to go with the approval")
    .option("--stamp <stamp>", "refuse unless it is still as it was when this stamp was read")
    .action(runApprove);
};

async function runApprove(number: number, { comment, stamp, json }: ApproveOptions): Promise<void> {
  const review = { number, decision: "approve", body: comment, stamp } as const;
  const { title, status, verdict, approvals, blockers } = await connectToRegistry().call(
    submitReview,
    review,
  );
  if (json) return printJson({ changeRequest: number, status, verdict, approvals, blockers });

  printLine(
    `Approved change request ${number}: ${title} (`,
    verdictSpan(verdict ?? "unknown"),
    ")",
  );
  printLine(blockers.length === 0 ? "It is ready to publish." : "Before it can be published:");
  printBlockers(blockers);
}
