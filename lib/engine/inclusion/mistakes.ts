import { canonicalJson } from "../json/digest.ts";
import { appendPointer, getAtPointer, isWithinPointer, withValueAt } from "../json/pointer.ts";
import { isJsonObject, type JsonValue } from "../json/value.ts";
import { type CoreConstraints, createNode } from "../schema/core.ts";
import type { Schema } from "../schema/types.ts";
import { pathOfPointer } from "../text/field-path.ts";
import { interpretNode } from "../validate/interpret.ts";
import { Sampler } from "./examples/sampler.ts";
import type { Site } from "./examples/sites.ts";
import type { SearchOptions } from "./types.ts";

export type MistakeKind =
  | "missing-conditional-field"
  | "missing-field"
  | "invented-key"
  | "mixed-branches"
  | "out-of-range"
  | "unlisted-value"
  | "wrong-format"
  | "wrong-type";

export type GeneratedMistake = {
  kind: MistakeKind;
  name: string;
  value: JsonValue;
  /** Where the validator reports it, as an example's `failsAt` expects. */
  pointer: string;
};

type SolvedCases = ReturnType<Sampler["solvedCases"]>;

/** Keys that models tend to make up. */
const INVENTED_KEYS = ["priority", "verbose", "made_up_field"];
const SITES_TO_TRY = 4;
/** Past these, a value that is too long is no longer something to read. */
const LONGEST_TEXT = 300;
const LONGEST_LIST = 12;

/**
 * Payloads that are one slip away from valid, at most one of each kind. Each is a valid payload
 * with a single edit, and is kept only if the validator refuses it.
 */
export function generateMistakes(schema: Schema, options: SearchOptions = {}): GeneratedMistake[] {
  const sampler = new Sampler(schema, options);
  const smallest = sampler.payload();
  if (smallest === undefined) return [];
  const cases = sampler.solvedCases();
  const validate = interpretNode(sampler.root);

  const attempts = [
    missingConditionalFields(cases),
    missingFields(smallest),
    inventedKeys(smallest, sampler.sites),
    mixedBranches(cases),
    ...WRONG_VALUES.map((wrong) => wrongValues(wrong, sampler)),
  ];
  const mistakes = new Map<string, GeneratedMistake>();
  for (const candidates of attempts) {
    for (const candidate of candidates) {
      const { violations } = validate(candidate.value);
      const atEdit = violations.find(({ pointer }) => isWithinPointer(pointer, candidate.pointer));
      const violation = atEdit ?? violations[0];
      const spelling = canonicalJson(candidate.value);
      if (!violation || mistakes.has(spelling)) continue;
      mistakes.set(spelling, { ...candidate, pointer: violation.pointer });
      break;
    }
  }
  return [...mistakes.values()];
}

function without(kind: MistakeKind, payload: JsonValue, pointer: string): GeneratedMistake {
  const name = `Missing ${pathOfPointer(pointer)}`;
  return { kind, name, value: withValueAt(payload, pointer, undefined), pointer };
}

function* missingConditionalFields(cases: SolvedCases): Generator<GeneratedMistake> {
  for (const { site, needs, payload } of cases) {
    for (const key of needs) {
      yield without("missing-conditional-field", payload, appendPointer(site.pointer, key));
    }
  }
}

function* missingFields(payload: JsonValue): Generator<GeneratedMistake> {
  for (const key of isJsonObject(payload) ? Object.keys(payload) : []) {
    yield without("missing-field", payload, appendPointer("", key));
  }
}

function* inventedKeys(payload: JsonValue, sites: readonly Site[]): Generator<GeneratedMistake> {
  const key = INVENTED_KEYS.find((name) => !sites.some(({ node }) => node.properties?.has(name)));
  if (key === undefined || !isJsonObject(payload)) return;
  const value = { ...payload, [key]: "high" };
  yield { kind: "invented-key", name: `Invented key ${key}`, value, pointer: `/${key}` };
}

function* mixedBranches(cases: SolvedCases): Generator<GeneratedMistake> {
  const branches = cases.filter(({ kind }) => kind === "branch");
  for (const [index, { site, payload }] of branches.entries()) {
    const next = branches[index + 1];
    if (next?.site !== site) continue;
    const { pointer } = site;
    const [own, other] = [getAtPointer(payload, pointer), getAtPointer(next.payload, pointer)];
    if (!isJsonObject(own) || !isJsonObject(other)) continue;
    // The first branch's fields come first, and its values win.
    const value = withValueAt(payload, pointer, { ...own, ...other, ...own });
    yield { kind: "mixed-branches", name: "Fields of two branches", value, pointer };
  }
}

/** A kind of wrong value, and the keywords that such a value breaks while it keeps the others. */
interface WrongValue {
  kind: MistakeKind;
  label: string;
  keywordsOf(node: CoreConstraints): (keyof CoreConstraints)[];
}

const WRONG_VALUES: WrongValue[] = [
  {
    kind: "out-of-range",
    label: "out of range",
    keywordsOf: ({ maxLength = 0, maxItems = 0 }) => [
      "maximum",
      "exclusiveMaximum",
      "minimum",
      "exclusiveMinimum",
      ...(maxLength <= LONGEST_TEXT ? ["maxLength" as const] : []),
      ...(maxItems <= LONGEST_LIST ? ["maxItems" as const] : []),
    ],
  },
  { kind: "unlisted-value", label: "not among its values", keywordsOf: () => ["values"] },
  { kind: "wrong-format", label: "in the wrong format", keywordsOf: () => ["format", "pattern"] },
  { kind: "wrong-type", label: "of the wrong type", keywordsOf: () => ["types"] },
];

function* wrongValues(wrong: WrongValue, sampler: Sampler): Generator<GeneratedMistake> {
  const targets = sampler.sites.flatMap((site) =>
    wrong
      .keywordsOf(site.node)
      .filter((keyword) => site.pointer !== "" && site.node[keyword] !== undefined)
      .map((keyword) => ({ site, keyword })),
  );
  // A number past its bound makes a plainer example than a text past its length.
  const isNumeric = ({ keyword }: (typeof targets)[number]): number => Number(/mum$/.test(keyword));
  targets.sort((left, right) => isNumeric(right) - isNumeric(left));

  for (const { site, keyword } of targets.slice(0, SITES_TO_TRY)) {
    const { node, pointer } = site;
    const payload = sampler.payload(site.lift());
    if (payload === undefined) continue;
    const lenient = createNode({ ...node, [keyword]: undefined });
    const bad = sampler.find({ matching: [lenient], failing: [node] });
    if (bad === undefined) continue;
    const name = `${pathOfPointer(pointer)} ${wrong.label}`;
    yield { kind: wrong.kind, name, value: withValueAt(payload, pointer, bad), pointer };
  }
}
