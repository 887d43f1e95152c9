import { z } from "zod";
import { setup } from "./access.ts";
import { defineOperation } from "./define.ts";
import { noInput, timestamp } from "./fields.ts";

const tag = "Backup";

export const BACKUP_MEDIA_TYPE = "application/gzip";

const restored = z.object({
  createdAt: timestamp.describe("When the backup was made."),
  epoch: z.int(),
  members: z.int(),
  releases: z.int(),
});
export type RestoredBackup = z.output<typeof restored>;

const UNREADABLE = "The file is damaged, or from a newer release.";

export const createBackup = defineOperation({
  method: "POST",
  path: "/api/v1/backup",
  tag,
  summary: "Download everything in the registry as one file",
  description: "It holds password and token hashes and webhook secrets, so keep it private.",
  permission: "admin",
  input: noInput,
  output: z.file().mime([BACKUP_MEDIA_TYPE]),
});

export const setUpFromBackup = defineOperation({
  method: "POST",
  path: "/api/v1/setup/restore",
  tag,
  summary: "Load a backup into a new registry, with its setup code",
  permission: "public",
  upload: BACKUP_MEDIA_TYPE,
  input: setup.input.pick({ code: true }),
  output: restored,
  errors: { ...setup.errors, 422: UNREADABLE },
});

export const restoreBackup = defineOperation({
  method: "POST",
  path: "/api/v1/restore",
  tag,
  summary: "Load a backup into a registry that has only its first admin",
  description: "The backup's members and tokens take the place of that admin and theirs.",
  permission: "admin",
  upload: BACKUP_MEDIA_TYPE,
  input: noInput,
  output: restored,
  errors: { 409: "The registry has data.", 422: UNREADABLE },
});
