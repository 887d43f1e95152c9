import { argumentPointer } from "../../engine/contract/arguments.ts";
import { getAtPointer } from "../../engine/json/pointer.ts";
import { pathOfPointer } from "../../engine/text/field-path.ts";
import type { Call } from "../call.ts";
import { identifierOf } from "../identity/tokens.ts";
import { Refusal } from "../refusal.ts";

export function checkTenant({ tool, caller, arguments: values }: Call): void {
  if (tool.policy.tenantArgument === undefined) return;
  const pointer = argumentPointer(tool.policy.tenantArgument);
  const named = identifierOf(getAtPointer(values, pointer));
  if (named !== undefined && named === caller.tenant) return;

  const reason =
    caller.tenant === undefined
      ? "the caller's credential names no tenant"
      : `${pathOfPointer(pointer)} must be the caller's own tenant`;
  throw new Refusal({
    code: "tenant_mismatch",
    class: "permission",
    message: `${tool.name} was not called, because ${reason}.`,
    next: "Do not try other tenants. Tell the user.",
  });
}
