import { runSelectionTests } from "../../../registry/selection/run.ts";
import * as selection from "../../operations/selection.ts";
import { handle } from "../handler.ts";

export const selectionHandlers = [handle(selection.runSelectionTests, runSelectionTests)];
