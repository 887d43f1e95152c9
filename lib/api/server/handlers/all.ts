import type { Handler } from "../handler.ts";
import { accessHandlers } from "./access.ts";
import { auditHandlers } from "./audit.ts";
import { backupHandlers } from "./backup.ts";
import { catalogueHandlers } from "./catalogue.ts";
import { changeHandlers } from "./changes.ts";
import { driftHandlers } from "./drift.ts";
import { manifestHandlers } from "./manifests.ts";
import { memberHandlers } from "./members.ts";
import { operatingHandlers } from "./operating.ts";
import { releaseHandlers } from "./releases.ts";
import { selectionHandlers } from "./selection.ts";
import { settingsHandlers } from "./settings.ts";

export const HANDLERS: Handler[] = [
  ...operatingHandlers,
  ...accessHandlers,
  ...manifestHandlers,
  ...catalogueHandlers,
  ...changeHandlers,
  ...releaseHandlers,
  ...driftHandlers,
  ...selectionHandlers,
  ...memberHandlers,
  ...settingsHandlers,
  ...auditHandlers,
  ...backupHandlers,
];
