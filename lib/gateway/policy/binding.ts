import { hash } from "node:crypto";
import { canonicalJson } from "../../engine/json/digest.ts";
import type { Call } from "../call.ts";

/** Equal only for the same caller and task, the same version of a tool and the same arguments. */
export function bindingOf({ caller, tool, arguments: values }: Call): string {
  const facts = [caller.key, caller.task ?? null, tool.server, tool.name, tool.digest, values];
  return hash("sha256", canonicalJson(facts), "base64url");
}
