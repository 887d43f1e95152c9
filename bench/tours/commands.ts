// The commands that work against a registry, each run once as a whole process.
import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Caller } from "../../lib/api/testing/caller.ts";
import { CLI, runNode } from "../command.ts";
import { Timings, temporaryFolder } from "../harness.ts";
import { startBuiltRegistry } from "../registry/process.ts";
import { REASON, SERVER, type Site } from "./site.ts";

export async function tourCommands({ registry, reviewer, workload }: Site): Promise<Timings> {
  const timings = new Timings();
  const cwd = temporaryFolder();
  const runAs = ({ env }: Caller, name: string, ...words: string[]): Promise<string> =>
    timings.time(name, () => runNode([CLI, ...words], { cwd, env }));
  const run = (name: string, ...words: string[]): Promise<string> =>
    runAs(registry.admin, name, ...words);

  await run("pull, everything", "pull", "registry");
  await run("check, everything, unchanged", "check", "registry");
  await run("drift", "drift");
  await run("duplicates", "duplicates");

  writeFileSync(path.join(cwd, `${SERVER}.json`), JSON.stringify({ tools: workload.narrowed }));
  await run("check, every tool narrowed", "check", `${SERVER}.json`);
  const number = String(
    JSON.parse(await run("push", "push", `${SERVER}.json`, "--json")).changeRequest,
  );
  await runAs(reviewer, "approve, waiting for checks", "approve", number);
  await runAs(reviewer, "review", "review", number, "--comment", "Looks right.");
  await run("changes, the list", "changes");
  await run("changes, that one", "changes", number);
  const published = await run("publish", "publish", number, "--accept-breaking", REASON, "--json");
  await run("promote", "promote", String(JSON.parse(published).release));
  await run("releases", "releases");
  await run("rollback", "rollback", SERVER, "--reason", REASON);
  await run("audit", "audit", SERVER);

  await run("backup", "backup", "backup.gz");
  const empty = await timings.time("serve, until its first admin exists", startBuiltRegistry);
  await runAs(empty.admin, "restore", "restore", "backup.gz");
  await empty.stop();
  return timings;
}
