import { adoptDrift, checkDrift, reportDrift } from "../../../registry/drift/check.ts";
import { getDrift, listDrift } from "../../../registry/drift/status.ts";
import * as drift from "../../operations/drift.ts";
import { handle } from "../handler.ts";

export const driftHandlers = [
  handle(drift.listDrift, listDrift),
  handle(drift.getDrift, getDrift),
  handle(drift.checkDrift, checkDrift),
  handle(drift.reportDrift, reportDrift),
  handle(drift.adoptDrift, adoptDrift),
];
