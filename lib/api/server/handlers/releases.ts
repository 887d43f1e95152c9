import { getRelease, getServedAt, listReleases } from "../../../registry/releases/history.ts";
import { previewPromotion, promoteRelease } from "../../../registry/releases/promote.ts";
import { previewRollback, rollBack } from "../../../registry/releases/rollback.ts";
import * as operations from "../../operations/releases.ts";
import { handle } from "../handler.ts";

export const releaseHandlers = [
  handle(operations.listReleases, listReleases),
  handle(operations.getRelease, getRelease),
  handle(operations.getServedAt, getServedAt),
  handle(operations.previewPromotion, previewPromotion),
  handle(operations.promoteRelease, promoteRelease),
  handle(operations.previewRollback, previewRollback),
  handle(operations.rollBack, rollBack),
];
