import type { PayloadSide } from "@/lib/engine/design/examples";
import type { ErrorChannel } from "@/lib/engine/explain/channels";
import type { JsonObject, JsonValue } from "@/lib/engine/json/value";

/** All that the author has set up in the simulator. */
export interface Simulation {
  scenario: PayloadSide | "declared";
  channel: ErrorChannel;
  editor: "json" | "fields";
  /** The payloads being edited. Until one is touched, a likely mistake stands in. */
  arguments?: JsonValue;
  result?: JsonValue;
  errorCode?: string;
  /** The first call, then each repair. */
  calls: JsonObject[];
}

export const NEW_SIMULATION: Simulation = {
  scenario: "arguments",
  channel: "mcp",
  editor: "json",
  calls: [],
};
