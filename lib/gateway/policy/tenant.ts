import { argumentPointer } from "../../engine/contract/arguments.ts";
import { appendPointer, getAtPointer, parsePointer } from "../../engine/json/pointer.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { pathOfPointer } from "../../engine/text/field-path.ts";
import type { Call } from "../call.ts";
import { identifierOf } from "../identity/tokens.ts";
import { Refusal } from "../refusal.ts";

export function checkTenant({ tool, caller, arguments: values }: Call): void {
  if (tool.policy.tenantArgument === undefined) return;
  const pointer = argumentPointer(tool.policy.tenantArgument);
  const named = identifierOf(getAtPointer(values, pointer));
  if (named !== undefined && named === caller.tenant && !hasTwin(values, pointer)) return;

  const reason =
    caller.tenant === undefined
      ? "the caller's credential names no tenant"
      : `${pathOfPointer(pointer)} must be the caller's own tenant, given once`;
  throw new Refusal({
    code: "tenant_mismatch",
    class: "permission",
    message: `${tool.name} was not called, because ${reason}.`,
    next: "Do not try other tenants. Tell the user.",
  });
}

/** Go's and .NET's servers match keys in any case, and would read `Tenant` in place of `tenant`. */
function hasTwin(values: JsonObject, pointer: string): boolean {
  const segments = parsePointer(pointer);
  return segments.some((segment, depth) => {
    const parent = getAtPointer(values, appendPointer("", ...segments.slice(0, depth)));
    return Object.keys(parent ?? {}).some((key) => key !== segment && fold(key) === fold(segment));
  });
}

/** Both ways, since "ſ" meets "s" only in capitals, and the Kelvin sign meets "K" only in small. */
function fold(key: string): string {
  return key.toUpperCase().toLowerCase();
}
