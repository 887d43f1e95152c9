import type { EditableSettings, Settings } from "../../api/operations/settings.ts";
import { announce } from "../../db/events.ts";
import { lock } from "../../db/lock.ts";
import { appendPointer } from "../../engine/json/pointer.ts";
import { jsonEqual } from "../../engine/json/value.ts";
import { LINT_RULES } from "../../engine/lint/catalogue.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { invalid } from "../errors.ts";
import { prepareEnvironments } from "../releases/environments.ts";
import { RELEASE_LOCK } from "../store/published.ts";
import { readSettings, SETTINGS_CHANGED, SETTINGS_ROW } from "./settings.ts";

type SettingName = keyof EditableSettings;

function assertSensible(given: Partial<EditableSettings>, next: EditableSettings): void {
  const errors = Object.keys(given.lintSeverities ?? {})
    .filter((id) => !LINT_RULES.some((rule) => rule.id === id))
    .map((id) => ({
      pointer: appendPointer("/lintSeverities", id),
      message: `No lint rule is named "${id}".`,
    }));
  if (next.approvalsForBreaking < next.approvalsNeeded) {
    const message = "A breaking change cannot need fewer approvals than any other.";
    errors.push({ pointer: "/approvalsForBreaking", message });
  }
  if (errors[0]) throw invalid(errors[0].message, errors);
}

export function updateSettings(
  registry: Registry,
  actor: Actor,
  given: Partial<EditableSettings>,
): Promise<Settings> {
  return registry.db.transaction(async (tx) => {
    // Publishing reads the review policy under the same lock.
    await lock(tx, RELEASE_LOCK);
    const { epoch, soloPublisherId, ...before } = await readSettings(tx);
    const after = { ...before, ...given };
    after.approvalsForBreaking =
      given.approvalsForBreaking ?? Math.max(before.approvalsForBreaking, after.approvalsNeeded);
    assertSensible(given, after);

    const changed = (Object.keys(after) as SettingName[]).filter(
      (name) => !jsonEqual(before[name], after[name]),
    );
    if (changed.includes("environments"))
      await prepareEnvironments(tx, actor, before.environments, after.environments);
    if (changed.length > 0) {
      await tx.settings.update({ where: SETTINGS_ROW, data: { document: JSON.stringify(after) } });
      await recordAudit(tx, actor, {
        action: "settings.changed",
        subject: "settings",
        summary: `Changed ${listOf(changed)}`,
        details: Object.fromEntries(
          changed.map((name) => [name, { before: before[name], after: after[name] }]),
        ),
      });
      announce(tx, SETTINGS_CHANGED, null);
    }
    return { ...after, epoch, soloPublisherId };
  });
}
