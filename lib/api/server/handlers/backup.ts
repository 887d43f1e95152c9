import { checkSetupCode } from "../../../registry/access/setup.ts";
import { createBackup } from "../../../registry/backup/create.ts";
import { restoreBackup } from "../../../registry/backup/restore.ts";
import * as backup from "../../operations/backup.ts";
import { handle, handleRaw } from "../handler.ts";

export const backupHandlers = [
  handleRaw(backup.createBackup, async (registry, actor, _input, { reply }) => {
    const { bytes, stream } = await createBackup(registry, actor);
    // Through a proxy that speaks HTTP/1.0, as nginx can, nothing else shows that it was cut short.
    reply.header("content-length", bytes);
    reply.type(backup.BACKUP_MEDIA_TYPE);
    reply.header("content-disposition", 'attachment; filename="toolcharter-backup.jsonl.gz"');
    return stream;
  }),

  handle(backup.setUpFromBackup, async (registry, _actor, { code }, { request }) => {
    await checkSetupCode(registry, code, request.ip);
    return restoreBackup(registry, "system", request.raw);
  }),

  handle(backup.restoreBackup, (registry, actor, _input, { request }) =>
    restoreBackup(registry, actor, request.raw),
  ),
];
