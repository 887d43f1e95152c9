import { isJsonObject, type JsonObject, type JsonValue } from "../../engine/json/value.ts";

/** The capabilities that a server may use in the middle of a call, and the options of each. */
const INPUT_CAPABILITIES = {
  elicitation: ["form", "url"],
  sampling: ["tools", "context"],
  roots: [],
};

/** A flat list such as ["elicitation", "elicitation.url"], of the names that the gateway knows. */
export function listCapabilities(declared: JsonValue | undefined): string[] {
  if (!isJsonObject(declared)) return [];
  return Object.entries(INPUT_CAPABILITIES).flatMap(([name, options]) => {
    const capability = declared[name];
    if (!isJsonObject(capability)) return [];
    const present = options.filter((option) => capability[option] !== undefined);
    return [name, ...present.map((option) => `${name}.${option}`)];
  });
}

/** The reverse of `listCapabilities`. Unknown names are left out. */
export function declareCapabilities(names: string[]): JsonObject {
  const declared = Object.entries(INPUT_CAPABILITIES)
    .filter(([name]) => names.includes(name))
    .map(([name, options]) => {
      const present = options.filter((option) => names.includes(`${name}.${option}`));
      return [name, Object.fromEntries(present.map((option) => [option, {}]))];
    });
  return Object.fromEntries(declared);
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
