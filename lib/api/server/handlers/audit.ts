import { Readable } from "node:stream";
import { exportAudit } from "../../../registry/audit/export.ts";
import { searchAudit } from "../../../registry/audit/search.ts";
import * as audit from "../../operations/audit.ts";
import { handle, handleRaw } from "../handler.ts";

const MEDIA_TYPES = { jsonl: "application/jsonl", csv: "text/csv; charset=utf-8" };

export const auditHandlers = [
  handle(audit.searchAudit, ({ db }, _actor, input) => searchAudit(db.client, input)),

  handleRaw(audit.exportAudit, ({ db }, _actor, input, { reply }) => {
    reply.type(MEDIA_TYPES[input.format]);
    reply.header("content-disposition", `attachment; filename="audit.${input.format}"`);
    return Readable.from(exportAudit(db.client, input));
  }),
];
