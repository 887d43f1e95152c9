import * as access from "./access.ts";
import * as audit from "./audit.ts";
import * as backup from "./backup.ts";
import * as catalogue from "./catalogue.ts";
import * as changes from "./changes.ts";
import type { Operation } from "./define.ts";
import * as drift from "./drift.ts";
import * as imports from "./imports.ts";
import * as manifests from "./manifests.ts";
import * as members from "./members.ts";
import * as operating from "./operating.ts";
import * as releases from "./releases.ts";
import * as reviews from "./reviews.ts";
import * as selection from "./selection.ts";
import * as settings from "./settings.ts";
import * as sharedTypes from "./shared-types.ts";
import * as teams from "./teams.ts";
import * as tokens from "./tokens.ts";
import * as toolsets from "./toolsets.ts";
import * as webhooks from "./webhooks.ts";
import * as workspace from "./workspace.ts";

const MODULES: object[] = [
  access,
  members,
  teams,
  tokens,
  catalogue,
  imports,
  changes,
  reviews,
  sharedTypes,
  toolsets,
  releases,
  manifests,
  workspace,
  drift,
  selection,
  audit,
  webhooks,
  settings,
  backup,
  operating,
];

/** Every operation, by the name that it is exported under, which is also its OpenAPI id. */
export const OPERATIONS: ReadonlyMap<string, Operation> = new Map(
  MODULES.flatMap((module) => Object.entries(module)).filter(([, value]) => value.permission),
);
