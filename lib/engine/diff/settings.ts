import type { ServerSettings, Toolset } from "../contract/types.ts";
import { appendPointer } from "../json/pointer.ts";
import type { JsonValue } from "../json/value.ts";
import {
  type Both,
  changeAt,
  code,
  diffOf,
  howTextChanged,
  howValueChanged,
  mapBoth,
  wordRunsOf,
} from "./change.ts";
import { compareKeys } from "./tool-fields.ts";
import type { Change, ContractDiff } from "./types.ts";

function settingChange(
  values: Both<JsonValue | undefined>,
  pointer: string,
  key: string,
): Change[] {
  const isText = key === "description";
  const message = isText
    ? `The description ${howTextChanged(values)}`
    : `The setting ${code(key)} ${howValueChanged(values)}`;
  const change = changeAt(pointer, values, "setting-changed", "review", message);
  return [{ ...change, words: wordRunsOf(values) }];
}

export function diffServerSettings(before: ServerSettings, after: ServerSettings): ContractDiff {
  return diffOf(compareKeys({ before, after }, "", settingChange));
}

export function diffToolsets(before: Toolset, after: Toolset): ContractDiff {
  return diffOf(
    compareKeys({ before, after }, "", (values, pointer, key) =>
      key === "tools" ? diffMembers({ before, after }) : settingChange(values, pointer, key),
    ),
  );
}

/** Agents know a toolset's members by the names that it serves. */
function diffMembers(toolsets: Both<Toolset>): Change[] {
  const { before, after } = mapBoth(
    toolsets,
    ({ tools = [] }) =>
      new Map(
        tools.map(({ server, tool, as }, index) => [
          as ?? tool,
          { source: code(`${server}/${tool}`), pointer: appendPointer("/tools", index) },
        ]),
      ),
  );
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((name): Change[] => {
    const [was, is] = [before.get(name), after.get(name)];
    if (was?.source === is?.source) return [];
    const places = {
      pointer: is?.pointer ?? was?.pointer ?? "",
      ...(was && { beforePointer: was.pointer }),
      ...(is && { afterPointer: is.pointer }),
    };
    if (!was) {
      const message = `The toolset now offers ${code(name)}, from ${is?.source}.`;
      return [{ id: "tool-added", severity: "safe", message, ...places }];
    }
    if (!is) {
      const message = `The toolset no longer offers ${code(name)}.`;
      return [{ id: "tool-removed", severity: "breaking", message, ...places }];
    }
    const message = `${code(name)} now stands for ${is.source}, instead of ${was.source}.`;
    return [{ id: "tool-replaced", severity: "breaking", message, ...places }];
  });
}

/** A type, toolset or server that only one version has. A type in use is never removed. */
export function diffOfPresence(
  kind: "type" | "toolset" | "server",
  name: string,
  event: "added" | "removed",
): ContractDiff {
  const losesManifest = event === "removed" && kind !== "type";
  const subject = `The ${kind} ${code(name)}`;
  let message = `${subject} ${event === "added" ? "is new" : "was removed"}.`;
  if (losesManifest) message = `${subject} was removed, and its manifest with it.`;
  const severity = losesManifest ? "breaking" : "safe";
  return diffOf([{ id: `${kind}-${event}`, severity, message, pointer: "" }]);
}
