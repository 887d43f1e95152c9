import type { EditableSettings, Settings } from "../../api/operations/settings.ts";
import type { Queryable } from "../../db/database.ts";
import { defineEvent } from "../../db/events.ts";
import { defineService, type Registry } from "../context.ts";

export const SETTINGS_CHANGED = defineEvent("settings-changed");

/** The one row of the settings table. */
export const SETTINGS_ROW = { id: 1 };

/** The bound on a change whose announcement came while the settings could not be read. */
const REREAD_MS = 60_000;

const DEFAULTS: EditableSettings = {
  environments: ["production"],
  approvalsNeeded: 1,
  approvalsForBreaking: 1,
  lintSeverities: {},
  allowedHosts: [],
  singleSignOnRole: null,
};

export async function readSettings(db: Queryable): Promise<Settings> {
  const { document, epoch, soloPublisherId } = await db.settings.findUniqueOrThrow({
    where: SETTINGS_ROW,
  });
  return { ...DEFAULTS, ...JSON.parse(document), epoch: Number(epoch), soloPublisherId };
}

const cacheOf = defineService((): { settings?: Settings } => ({}));

/** From memory, for routes that must not wait for the database. Decisions use `readSettings`. */
export function currentSettings(registry: Registry): Settings {
  const { settings } = cacheOf(registry);
  if (!settings) throw new Error("The settings have not been loaded.");
  return settings;
}

/** Creates the row at the first start, and keeps `currentSettings` up to date from then on. */
export async function loadSettings(registry: Registry): Promise<void> {
  const { client } = registry.db;
  // A time, so that a registry which was wiped and set up again is newer to its gateways too.
  await client.settings.createMany({
    data: { ...SETTINGS_ROW, epoch: Date.now() },
    skipDuplicates: true,
  });

  // One read at a time, or an older answer could arrive last.
  let reading: Promise<unknown> = Promise.resolve();
  const read = async (): Promise<void> => {
    cacheOf(registry).settings = await readSettings(client);
  };
  const refresh = (): Promise<unknown> => {
    reading = reading.then(read, read);
    return reading;
  };
  registry.events.on(SETTINGS_CHANGED, refresh);
  registry.events.onResync(refresh);
  registry.jobs.repeat("settings", REREAD_MS, refresh);
  await refresh();
}
