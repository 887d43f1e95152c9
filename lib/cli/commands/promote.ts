import { previewPromotion, promoteRelease } from "../../api/operations/releases.ts";
import type { CommonOptions, ConfigureCommand } from "../command.ts";
import { parseNumber } from "../number-argument.ts";
import { connectToRegistry } from "../registry-client.ts";
import { previewThenRelease } from "../report/release.ts";

export const configure: ConfigureCommand = (command) => {
  command
    .argument("<release>", "the release's number, as publish printed it", parseNumber)
    .option("--dry-run", "show the difference, and change nothing")
    .action(runPromote);
};

async function runPromote(
  number: number,
  options: CommonOptions & { dryRun?: boolean },
): Promise<void> {
  const client = connectToRegistry();
  const preview = await client.call(previewPromotion, { number });
  await previewThenRelease(preview, options, (stamp) =>
    client.call(promoteRelease, { number, stamp }),
  );
}
