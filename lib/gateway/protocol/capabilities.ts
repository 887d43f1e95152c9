import { isJsonObject, type JsonObject, type JsonValue } from "../../engine/json/value.ts";

/** The capabilities that a server may use in the middle of a call, and the options of each. */
const INPUT_CAPABILITIES = Object.entries({
  elicitation: ["form", "url"],
  sampling: ["tools", "context"],
  roots: [],
});

/** A flat list such as ["elicitation", "elicitation.url"], of the names that the gateway knows. */
export function listCapabilities(declared: JsonValue | undefined): string[] {
  if (!isJsonObject(declared)) return [];
  const names: string[] = [];
  for (const [name, options] of INPUT_CAPABILITIES) {
    const capability = declared[name];
    if (!isJsonObject(capability)) continue;
    const present = options.filter((option) => capability[option] !== undefined);
    names.push(name, ...present.map((option) => `${name}.${option}`));
  }
  return names;
}

/** The reverse of `listCapabilities`. Unknown names are left out. */
export function declareCapabilities(names: string[]): JsonObject {
  const declared: JsonObject = {};
  for (const [name, options] of INPUT_CAPABILITIES) {
    if (!names.includes(name)) continue;
    const present = options.filter((option) => names.includes(`${name}.${option}`));
    declared[name] = Object.fromEntries(present.map((option) => [option, {}]));
  }
  return declared;
}

/** Whether a client may be sent this request for input. */
export function canAnswer(capabilities: string[], { method, params }: JsonObject): boolean {
  if (method === "roots/list") return capabilities.includes("roots");
  if (method === "sampling/createMessage") return capabilities.includes("sampling");
  if (method !== "elicitation/create") return false;
  if (isJsonObject(params) && params.mode === "url") {
    return capabilities.includes("elicitation.url");
  }
  // Elicitation declared with no mode means forms.
  return (
    capabilities.includes("elicitation.form") ||
    (capabilities.includes("elicitation") && !capabilities.includes("elicitation.url"))
  );
}
