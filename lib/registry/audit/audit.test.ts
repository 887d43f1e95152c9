import { expect, onTestFinished, test } from "vitest";
import { exportAudit, searchAudit } from "../../api/operations/audit.ts";
import { listTeams, saveTeam } from "../../api/operations/teams.ts";
import { createToken } from "../../api/operations/tokens.ts";
import { sharedRegistry } from "../../api/testing/registry.ts";
import { runCli } from "../../testing/cli.ts";
import { recordAudit } from "./record.ts";

const site = sharedRegistry({ env: { TOOLCHARTER_LOG_LEVEL: "silent" } });
const sql = (statement) => site.registry.db.client.$executeRawUnsafe(statement);
const summariesOf = async (filter) =>
  (await site.admin.call(searchAudit, filter)).events.map(({ summary }) => summary);
const record = (entries) =>
  site.registry.db.transaction(async (tx) => {
    for (const entry of entries) await recordAudit(tx, "system", entry);
  });

test.each(["AuditEvent", "Version", "Pin", "Release", "Placement", "ReleasedManifest"])(
  "promise 3: the database itself refuses to change or delete a row of %s",
  async (table) => {
    const column =
      { AuditEvent: "summary", Release: "title", ReleasedManifest: "name" }[table] ?? "key";
    for (const statement of [
      `UPDATE "${table}" SET ${column} = 'x'`,
      `DELETE FROM "${table}"`,
      `TRUNCATE "${table}" CASCADE`,
    ]) {
      await expect(sql(statement)).rejects.toThrow("its rows never change");
    }
  },
);

test.each([
  [
    "its audit event cannot be written",
    `TRIGGER broken BEFORE INSERT ON "AuditEvent"`,
    "AuditEvent",
  ],
  [
    "the commit itself fails",
    `CONSTRAINT TRIGGER broken AFTER INSERT ON "Team" INITIALLY DEFERRED`,
    "Team",
  ],
])(
  "promise 7: a change is neither acknowledged nor kept when %s",
  async (_case, trigger, table) => {
    await sql(`CREATE ${trigger} FOR EACH ROW EXECUTE FUNCTION refuse_change()`);
    onTestFinished(() => sql(`DROP TRIGGER broken ON "${table}"`));
    const problem = await site.admin.refusal(saveTeam, { name: "lost", members: [] });
    expect(problem).toMatchObject({
      status: 500,
      detail: expect.not.stringContaining("AuditEvent"),
    });
    expect(await site.admin.call(listTeams, {})).toEqual({ teams: [] });
    expect(await summariesOf({ action: "team" })).toEqual([]);
  },
);

test("events are found by words, family, actor and day, with wildcards taken literally", async () => {
  for (const name of ["100% uptime", "100 uptime"]) await site.admin.call(createToken, { name });
  expect(await summariesOf({ query: "UPTIME 100%" })).toEqual(['Created the token "100% uptime"']);
  expect(await summariesOf({ action: "token", actor: "Admin@example.com" })).toHaveLength(3);
  expect(await summariesOf({ action: "tok" })).toEqual([]);

  const [newest] = (await site.admin.call(searchAudit, { limit: 1 })).events;
  expect(newest).toMatchObject({ token: "First token", actor: { id: site.admin.id } });
  const day = newest.at.slice(0, 10);
  expect(await summariesOf({ from: day, to: day })).toContain(newest.summary);
  for (const to of ["2020-01-01", "2020-01-01T10:00+02:00"])
    expect(await summariesOf({ to })).toEqual([]);
});

test("an export holds every event once and in order, across pages", async () => {
  const summaries = Array.from({ length: 520 }, (_, index) => `Event ${index}`);
  await record(summaries.map((summary) => ({ action: "bulk.made", subject: "bulk", summary })));
  const lines = (await (await site.admin.send(exportAudit, { action: "bulk" })).text())
    .trim()
    .split("\n");
  expect(lines.map((line) => JSON.parse(line).summary)).toEqual(summaries.toReversed());
});

test("text stays text in a spreadsheet and in a terminal", async () => {
  await record([{ action: "odd.made", subject: "odd", summary: '=SUM(1) "x"\u001b[31m' }]);
  const [csv, listing] = await Promise.all([
    runCli(["audit", "--action", "odd", "--export", "csv"], site.admin),
    runCli(["audit", "sum(1)"], site.admin),
  ]);
  expect(csv.stdout).toMatch(/^id,at,action,.*\r\n.*,"'=SUM\(1\) ""x""/);
  expect(listing.stdout).toContain('odd.made  =SUM(1) "x"');
  expect(csv.stdout + listing.stdout).not.toContain("\u001b");
});
