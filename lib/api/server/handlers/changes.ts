import { checkEdits } from "../../../registry/changes/check-edits.ts";
import { createChange } from "../../../registry/changes/create.ts";
import { getChange } from "../../../registry/changes/describe.ts";
import { discardEdit, replaceEdits, saveEdit } from "../../../registry/changes/edit.ts";
import { getChangeItem, getDraft } from "../../../registry/changes/items.ts";
import { listChanges } from "../../../registry/changes/list.ts";
import { publishChange } from "../../../registry/changes/publish.ts";
import { submitReview } from "../../../registry/changes/review.ts";
import { listThreads, startThread, updateThread } from "../../../registry/changes/threads.ts";
import { rerunChecks, updateChange } from "../../../registry/changes/update.ts";
import { importTools, previewImport } from "../../../registry/imports/import.ts";
import * as changes from "../../operations/changes.ts";
import * as imports from "../../operations/imports.ts";
import * as reviews from "../../operations/reviews.ts";
import * as workspace from "../../operations/workspace.ts";
import { handle } from "../handler.ts";

export const changeHandlers = [
  handle(imports.previewImport, previewImport),
  handle(imports.importTools, importTools),
  handle(workspace.checkEdits, checkEdits),

  handle(changes.createChange, createChange),
  handle(changes.listChanges, listChanges),
  handle(changes.getChange, getChange),
  handle(changes.getChangeItem, getChangeItem),
  handle(changes.updateChange, updateChange),
  handle(changes.getDraft, getDraft),
  handle(changes.saveEdit, saveEdit),
  handle(changes.discardEdit, discardEdit),
  handle(changes.replaceEdits, replaceEdits),
  handle(changes.rerunChecks, rerunChecks),
  handle(changes.publishChange, publishChange),

  handle(reviews.submitReview, submitReview),
  handle(reviews.listThreads, listThreads),
  handle(reviews.startThread, startThread),
  handle(reviews.updateThread, updateThread),
];
