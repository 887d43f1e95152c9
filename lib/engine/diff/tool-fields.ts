import type { Contract } from "../contract/types.ts";
import { appendPointer, parsePointer } from "../json/pointer.ts";
import { getOwn, isJsonObject, type JsonObject, type JsonValue, jsonEqual } from "../json/value.ts";
import { excerptOf, listOf } from "../text/phrases.ts";
import {
  type Both,
  changeAt,
  code,
  howTextChanged,
  howValueChanged,
  mapBoth,
  otherThan,
  wordRunsOf,
} from "./change.ts";
import type { Change } from "./types.ts";

type Values = Both<JsonValue | undefined>;
type Comparer = (values: Values, pointer: string, key: string) => Change[];

/** A draft may hold anything where a name belongs. */
function textOf(value: JsonValue | undefined): string {
  return typeof value === "string" ? value : excerptOf(value);
}

/** Compares two objects key by key. What is not an object is compared whole. */
export function compareKeys(values: Values, pointer: string, compare: Comparer): Change[] {
  const objects = mapBoth(values, (value) => value ?? {});
  const { before, after } = objects;
  if (!isJsonObject(before) || !isJsonObject(after)) return otherField(values, pointer, pointer);
  return [...new Set([...Object.keys(after), ...Object.keys(before)])].flatMap((key) => {
    const inner = { before: getOwn(before, key), after: getOwn(after, key) };
    return jsonEqual(inner.before, inner.after)
      ? []
      : compare(inner, appendPointer(pointer, key), key);
  });
}

const otherField: Comparer = (values, pointer) => {
  const message = `The field ${code(parsePointer(pointer).join("."))} ${howValueChanged(values)}`;
  const change = changeAt(pointer, values, "field-changed", "review", message);
  return [{ ...change, words: wordRunsOf(values) }];
};

const name: Comparer = (values, pointer) => {
  const { before, after } = mapBoth(values, (value) => code(textOf(value)));
  const message = `The tool ${before} was renamed to ${after}, so calls to the old name fail.`;
  return [changeAt(pointer, values, "tool-renamed", "breaking", message)];
};

const text: Comparer = (values, pointer, key) => {
  if ((values.before ?? "") === (values.after ?? "")) return [];
  const message = `The tool's ${key} ${howTextChanged(values)}`;
  const change = changeAt(pointer, values, "description-changed", "review", message);
  return [{ ...change, words: wordRunsOf(values) }];
};

/** What MCP tells clients to assume of a tool that does not say. */
const DEFAULT_HINTS = {
  readOnlyHint: false,
  destructiveHint: true,
  idempotentHint: false,
  openWorldHint: true,
};

const hint: Comparer = (values, pointer, key) => {
  if (key === "title") return text(values, pointer, "display title");
  if (key === "readOnlyHint" && values.before === true) {
    const message =
      "The tool is no longer read-only: calls that were harmless may now change data.";
    return [changeAt(pointer, values, "no-longer-read-only", "review", message)];
  }
  const assumed = getOwn(DEFAULT_HINTS, key);
  const isRestated = (values.before ?? assumed) === (values.after ?? assumed);
  const remark = isRestated ? " That is its default." : "";
  const message = `The hint ${code(key)} ${howValueChanged(values)}${remark}`;
  return [changeAt(pointer, values, "annotation-changed", "review", message)];
};

const scopes: Comparer = (values, pointer) => {
  const lists = mapBoth(values, (value) => [value ?? []].flat().map(textOf));
  const { before: removed, after: added } = mapBoth(lists, (list, version) => {
    const others = new Set(lists[otherThan(version)]);
    return list.filter((scope) => !others.has(scope));
  });
  const named = (list: string[]): string =>
    `the ${list.length === 1 ? "scope" : "scopes"} ${listOf(list.map(code))}`;
  const changes: Change[] = [];
  if (added.length > 0) {
    const message = `Callers now need ${named(added)}.`;
    changes.push(changeAt(pointer, values, "scope-added", "breaking", message));
  }
  if (removed.length > 0) {
    const message = `Callers no longer need ${named(removed)}.`;
    changes.push(changeAt(pointer, values, "scope-removed", "review", message));
  }
  return changes;
};

const policy: Comparer = (values, pointer, key) => {
  if (key === "scopes") return scopes(values, pointer, key);
  const isCondition = key === "confirmWhen";
  const message = isCondition
    ? `The condition under which a person must confirm ${howTextChanged(values)}`
    : `The policy ${code(key)} ${howValueChanged(values)}`;
  const change = changeAt(pointer, values, "policy-changed", "review", message);
  return [isCondition ? { ...change, words: wordRunsOf(values) } : change];
};

const errors: Comparer = (values, pointer, key) => {
  const lists = mapBoth(values, (value) => value ?? []);
  const byCode = mapBoth(lists, (list) => {
    const entries = Array.isArray(list) ? list.filter(isJsonObject) : [];
    const found = new Map(entries.map((error, index) => [textOf(error.code), { error, index }]));
    return Array.isArray(list) && found.size === list.length ? found : undefined;
  });
  const { before, after } = byCode;
  if (!before || !after) return otherField(values, pointer, key);

  return [...new Set([...after.keys(), ...before.keys()])].flatMap((errorCode): Change[] => {
    const entries = { before: before.get(errorCode), after: after.get(errorCode) };
    const found = mapBoth(entries, (entry) => entry?.error);
    if (jsonEqual(found.before, found.after)) return [];
    const places = mapBoth(entries, (entry) => entry && appendPointer(pointer, entry.index));
    let id = "error-changed";
    if (!found.before) id = "error-added";
    if (!found.after) id = "error-removed";
    return [
      {
        id,
        severity: "review",
        message: `The error ${code(errorCode)} ${howTextChanged(found)}`,
        pointer: places.after ?? places.before ?? pointer,
        ...(places.before && { beforePointer: places.before }),
        ...(places.after && { afterPointer: places.after }),
        words: wordRunsOf(mapBoth(found, (error) => error && sentenceOfError(error))),
      },
    ];
  });
};

function sentenceOfError({ code: _, message, class: kind, next, ...rest }: JsonObject): string {
  const extra = Object.keys(rest).length > 0 ? JSON.stringify(rest) : undefined;
  return [`(${kind})`, message, next, extra].filter((part) => part !== undefined).join(" ");
}

const deprecated: Comparer = (values, pointer) => {
  const { successor, sunset } = isJsonObject(values.after) ? values.after : {};
  const details = [
    successor === undefined ? "" : `, in favour of ${code(textOf(successor))}`,
    sunset === undefined ? "" : `, and ends on ${textOf(sunset)}`,
  ];
  const message =
    values.after === undefined
      ? "The tool is no longer deprecated."
      : `The tool is ${values.before ? "still" : "now"} deprecated${details.join("")}.`;
  return [changeAt(pointer, values, "deprecation-changed", "review", message)];
};

const tests: Comparer = (values, pointer, key) => [
  changeAt(pointer, values, "tests-changed", "safe", `The contract's ${key} changed.`),
];

const suppressions: Comparer = (values, pointer) => {
  const message = "The lint findings that this contract suppresses changed.";
  const change = changeAt(pointer, values, "suppressions-changed", "review", message);
  return [{ ...change, words: wordRunsOf(values) }];
};

const comparedElsewhere: Comparer = () => [];

const COMPARERS: Record<string, Comparer> = {
  name,
  title: text,
  description: text,
  inputSchema: comparedElsewhere,
  outputSchema: comparedElsewhere,
  annotations: (values, pointer) => compareKeys(values, pointer, hint),
  policy: (values, pointer) => compareKeys(values, pointer, policy),
  _meta: (values, pointer) => compareKeys(values, pointer, otherField),
  errors,
  deprecated,
  examples: tests,
  prompts: tests,
  suppressions,
};

/** The changes to everything in a contract but its input and output schemas. */
export function diffToolFields(contracts: Both<Contract>): Change[] {
  return compareKeys(contracts as Both<JsonObject>, "", (values, pointer, key) =>
    (getOwn(COMPARERS, key) ?? otherField)(values, pointer, key),
  );
}
