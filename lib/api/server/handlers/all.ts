import type { Handler } from "../handler.ts";
import { accessHandlers } from "./access.ts";
import { auditHandlers } from "./audit.ts";
import { backupHandlers } from "./backup.ts";
import { memberHandlers } from "./members.ts";
import { operatingHandlers } from "./operating.ts";
import { settingsHandlers } from "./settings.ts";

export const HANDLERS: Handler[] = [
  ...operatingHandlers,
  ...accessHandlers,
  ...memberHandlers,
  ...settingsHandlers,
  ...auditHandlers,
  ...backupHandlers,
];
