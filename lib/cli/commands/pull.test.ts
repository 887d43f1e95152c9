import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import {
  contract,
  edit,
  ref,
  removal,
  sharedTeam,
  tool,
  upTo,
} from "../../registry/testing/team.ts";
import { runCli, temporaryFolder } from "../../testing/cli.ts";

const team = sharedTeam();

/** A folder that has pulled one server, with ways to run commands in it and edit its tools. */
async function checkout(server) {
  const cwd = temporaryFolder();
  const run = (...words) => runCli(words, { cwd, env: team.author.env });
  const fileOf = (name) => path.join(cwd, server ?? "", `${name}.json`);
  await run("pull", ...(server ? ["--server", server] : []));
  return {
    run,
    fileOf,
    has: (name) => existsSync(fileOf(name)),
    read: (name) => JSON.parse(readFileSync(fileOf(name), "utf8")),
    write: (document) => writeFileSync(fileOf(document.name), JSON.stringify(document)),
  };
}

test("pushing a pulled folder back changes nothing, slips and look-alike names included", async () => {
  const slip = contract("shared", { note: { type: "string", nullable: true } });
  await team.release([
    edit("type", "Limit", upTo(9)),
    ...[contract("list", { limit: ref("Limit") }), contract("List"), slip].map((each) =>
      tool("shop", each),
    ),
    edit("toolset", "desk", { tools: [{ server: "shop", tool: "list" }] }),
  ]);
  const folder = await checkout();
  expect((await folder.run("push", ".", "--prune", "--json")).json()).toEqual({
    changeRequest: null,
  });
  expect((await folder.run("pull", "--json")).json()).toMatchObject({
    written: [],
    kept: [],
    conflicts: [],
  });
});

test("a stale folder never reverts others' work, and a pull never loses its own", async () => {
  const [mine, theirs, both, gone] = ["mine", "theirs", "both", "gone"].map((name) =>
    contract(name),
  );
  await team.release([mine, theirs, both, gone].map((each) => tool("bank", each)));
  const folder = await checkout("bank");
  const limited = (document, maximum) => contract(document.name, { limit: upTo(maximum) });
  await team.release([
    tool("bank", limited(theirs, 200)),
    tool("bank", limited(both, 200)),
    removal("bank", "gone"),
  ]);
  folder.write(limited(mine, 300));
  folder.write(limited(both, 300));

  expect(await folder.run("push", ".")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/bank\/both at \S+\/maximum.+move your file/),
  });
  const pulled = await folder.run("pull", "--server", "bank", "--json");
  expect([pulled.status, pulled.json()]).toMatchObject([
    1,
    {
      written: ["tool:bank/theirs"],
      deleted: ["tool:bank/gone"],
      kept: ["tool:bank/mine"],
      conflicts: ["tool:bank/both"],
    },
  ]);
  expect([folder.read("mine"), folder.read("both"), folder.has("gone")]).toEqual([
    limited(mine, 300),
    limited(both, 300),
    false,
  ]);
  await folder.run("pull", "--server", "bank", "--force");
  expect(folder.read("both")).toEqual(limited(both, 200));
});

test("a folder builds on its own published push with no pull between, and never undoes it by being stale", async () => {
  await team.release([tool("own", contract("list"))]);
  const folder = await checkout("own");
  const pushAndPublish = async (...words) => {
    const { changeRequest } = (await folder.run("push", ...words, "--json")).json();
    await team.approve(changeRequest);
    await team.publish(changeRequest, "Agreed.");
    const { tools } = await team.manifest("own");
    return tools.map(({ inputSchema }) => inputSchema.properties.limit.maximum);
  };
  folder.write(contract("list", { limit: upTo(200) }));
  folder.write(contract("extra"));
  expect(await pushAndPublish(".")).toEqual([200, 100]);
  folder.write(contract("list", { limit: upTo(300) }));
  expect(await pushAndPublish(folder.fileOf("list"))).toEqual([300, 100]);
  folder.write(contract("list"));
  rmSync(folder.fileOf("extra"));
  expect(await folder.run("push", ".", "--prune")).toMatchObject({
    stdout: expect.stringContaining("Nothing changed"),
    stderr: expect.stringContaining("newer versions of own/list"),
  });
});

test("a first pull replaces no file that was already there", async () => {
  await team.release([tool("mall", contract("list"))]);
  const cwd = temporaryFolder({ "mall/list.json": contract("list", {}) });
  expect((await runCli(["pull", "--server", "mall"], { cwd, env: team.author.env })).status).toBe(
    1,
  );
});

test("check goes green once exactly that change is approved", async () => {
  await team.release([tool("gate", contract("list"))]);
  const folder = await checkout("gate");
  folder.write(contract("list", { limit: upTo(50) }));
  expect(await folder.run("check")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('{"limit":51}'),
  });

  await team.approve((await folder.run("push", ".", "--json")).json().changeRequest);
  expect(await folder.run("check", "--format", "markdown")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("**Passed"),
  });
  folder.write(contract("list", { limit: upTo(49) }));
  expect((await folder.run("check")).status).toBe(1);
});

test("duplicates lists a repeated shape, and extracts it with no effect on callers", async () => {
  const owner = { type: "string", pattern: "^[a-z]+$" };
  await team.release(
    ["get_repo", "list_repos"].map((name) => tool("forge", contract(name, { owner }))),
  );
  const run = (...words) =>
    runCli(["duplicates", "--server", "forge", "--json", ...words], { env: team.author.env });
  const [{ variants }] = (await run()).json().clusters;
  const { changeRequest } = (await run("--extract", variants[0].id, "--name", "Owner")).json();
  expect((await team.checked(changeRequest)).verdict).toBe("safe");
});

test("check names what a stale folder lacks, and a pull keeps shared.json's other keys", async () => {
  await team.release([edit("type", "Count", upTo(9)), tool("depot", contract("list"))]);
  const cwd = temporaryFolder({ "shared.json": { $comment: "Ours.", $defs: {} } });
  const run = (...words) => runCli([...words, "--server", "depot"], { cwd, env: team.author.env });
  await run("pull");
  expect(JSON.parse(readFileSync(path.join(cwd, "shared.json"), "utf8"))).toMatchObject({
    $comment: "Ours.",
    $defs: { Count: upTo(9) },
  });

  await team.release([tool("depot", contract("list", { limit: upTo(200) }))]);
  expect((await run("check")).stderr).toContain("depot/list");
});
