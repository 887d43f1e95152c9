import { getOverview } from "../../../registry/catalogue/overview.ts";
import { getServer, listServers } from "../../../registry/catalogue/servers.ts";
import { readSnapshot } from "../../../registry/catalogue/snapshot.ts";
import { compareVersions, getTool, searchTools } from "../../../registry/catalogue/tools.ts";
import { getToolset, listToolsets } from "../../../registry/catalogue/toolsets.ts";
import { getSharedDefinitions, getType, listTypes } from "../../../registry/catalogue/types.ts";
import { extractType, findDuplicates } from "../../../registry/duplicates/duplicates.ts";
import { loadExample } from "../../../registry/example/load.ts";
import * as catalogue from "../../operations/catalogue.ts";
import * as types from "../../operations/shared-types.ts";
import * as toolsets from "../../operations/toolsets.ts";
import * as workspace from "../../operations/workspace.ts";
import { handle, handleRaw } from "../handler.ts";

export const catalogueHandlers = [
  handle(catalogue.getOverview, getOverview),
  handle(catalogue.searchTools, searchTools),
  handle(catalogue.listServers, listServers),
  handle(catalogue.getServer, getServer),
  handle(catalogue.getTool, getTool),
  handle(catalogue.compareVersions, compareVersions),
  handleRaw(workspace.getSnapshot, async (registry, _actor, { server }, { reply }) => {
    const snapshot = await readSnapshot(registry, server);
    reply.type("application/json; charset=utf-8");
    return snapshot;
  }),
  handle(workspace.loadExample, loadExample),

  handle(toolsets.listToolsets, listToolsets),
  handle(toolsets.getToolset, getToolset),

  handle(types.listTypes, listTypes),
  handle(types.getSharedDefinitions, getSharedDefinitions),
  handle(types.getType, getType),
  handle(types.findDuplicates, findDuplicates),
  handle(types.extractType, extractType),
];
