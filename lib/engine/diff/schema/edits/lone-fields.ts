import { allOfNodes } from "../../../schema/build.ts";
import { type CoreNode, createNode, isFalseNode } from "../../../schema/core.ts";
import { appliedTo, nodesReached } from "../../../schema/graph.ts";
import { writtenValue } from "../../../schema/shape.ts";
import { closestName } from "../../../text/suggest.ts";
import { similarityOf, termsOf } from "../../../text/words.ts";
import { type Both, code, mapBoth, type Version } from "../../change.ts";
import { matchByScore } from "../../matching.ts";
import { isSameNode, partsOf, possibleTypes, restOf, withField } from "../nodes.ts";
import type { Edit, View, Walk } from "../place.ts";
import { sentenceAt } from "../sentences.ts";

/** A field that only one version declares. */
export interface Field {
  name: string;
  path: string;
  nodes: readonly CoreNode[];
  /** Those of `nodes` that always apply. */
  rules: readonly CoreNode[];
  isRequired: boolean;
}

export function recordLoneFields(walk: Walk, view: View, fields: Both<Field[]>): void {
  const all = [...fields.before, ...fields.after];
  if (all.length === 0) return;
  walk.accountFor(nodesReached(all.flatMap(({ nodes }) => nodes)));
  if (walk.side === "output") {
    const closers = appliedTo([...view.nodes.before, ...view.place.inherited.before]);
    for (const { name } of fields.after) walk.admit(closers, name);
  }

  const isOnlySwap = fields.before.length === 1 && fields.after.length === 1;
  const { pairs, unmatched } = matchByScore(
    mapBoth(fields, (list) => list.map(profileOf)),
    (before, after) => resemblance(before, after, isOnlySwap),
  );
  for (const pair of pairs) walk.record(renamed(walk, view, pair));
  for (const field of unmatched.before) walk.record(removed(walk, view, field));
  for (const field of unmatched.after) walk.record(added(walk, view, field));
}

function nounOf({ side, typeName }: Walk): string {
  if (typeName !== undefined) return "field";
  return side === "input" ? "parameter" : "result field";
}

/** What the version that has a field demands of it. */
function demandOf({ name, rules, isRequired }: Field): CoreNode {
  const required = isRequired ? [name] : undefined;
  return createNode({ properties: new Map([[name, allOfNodes(rules)]]), required });
}

/** What the version that lacks a field demands of it, as the value of a map. */
function demandOfMap(view: View, version: Version, name: string): CoreNode | undefined {
  const rests = view.nodes[version].flatMap((node) => restOf(node) ?? []);
  if (rests.length === 0 || rests.some(isFalseNode)) return undefined;
  return withField(name, allOfNodes(rests));
}

function added(walk: Walk, view: View, field: Field): Edit {
  const { place } = view;
  const subject = `${nounOf(walk)} ${code(field.path)}`;
  const isRequiredInput =
    field.isRequired && (walk.side === "input" || walk.typeName !== undefined);
  const wasClosed = [...view.nodes.before, ...place.inherited.before].some((node) => {
    const rest = restOf(node);
    return rest !== undefined && isFalseNode(rest);
  });
  const edit: Edit = {
    id: isRequiredInput ? "required-parameter-added" : "parameter-added",
    message: sentenceAt(
      place,
      `the ${field.isRequired ? "required" : "optional"} ${subject} is new`,
    ),
    place,
    pointers: { before: undefined, after: field.nodes[0]?.pointer },
    demands: { before: demandOfMap(view, "before", field.name), after: demandOf(field) },
    kind: "field",
  };
  if (!isRequiredInput) {
    edit.messageIfBroken = sentenceAt(
      place,
      `the ${subject} is new, but that name could already hold other values`,
    );
  }
  if (walk.side === "input") return edit;
  edit.id = "output-field-added";
  if (wasClosed) edit.uses = { version: "after", names: [field.name], severity: "review" };
  if (wasClosed && walk.typeName === undefined) {
    edit.message = sentenceAt(
      place,
      `the ${subject} is new, and the old schema allowed no other fields`,
    );
  }
  return edit;
}

function removed(walk: Walk, view: View, field: Field): Edit {
  return {
    id: walk.side === "input" ? "parameter-removed" : "output-field-removed",
    message: sentenceAt(view.place, `the ${nounOf(walk)} ${code(field.path)} was removed`),
    place: view.place,
    pointers: { before: field.nodes[0]?.pointer, after: undefined },
    demands: { before: demandOf(field) },
    uses: { version: "before", names: [field.name], severity: "breaking" },
    kind: "field",
  };
}

function renamed(walk: Walk, view: View, { before, after }: Both<Field>): Edit {
  const edit = removed(walk, view, before);
  const clause = `the ${nounOf(walk)} ${code(before.path)} seems to have been renamed to ${code(after.path)}`;
  return {
    ...edit,
    id: walk.side === "input" ? "parameter-renamed" : "output-field-renamed",
    message: sentenceAt(view.place, clause),
    demands: { ...edit.demands, after: demandOf(after) },
    pointers: { before: edit.pointers.before, after: after.nodes[0]?.pointer },
  };
}

interface Profile extends Field {
  words: Set<string>;
  description: Set<string>;
}

function profileOf(field: Field): Profile {
  const descriptions = partsOf(field.nodes).flatMap(
    (node) => writtenValue(node, "description") ?? [],
  );
  const description = new Set(termsOf(String(descriptions[0] ?? "")));
  return { ...field, words: new Set(termsOf(field.name)), description };
}

/** A name or a description that is all but the same makes a rename. So do two weaker signs. */
const LEAST_RESEMBLANCE = 0.95;
const WEIGHTS = { sameSchema: 0.3, onlyCandidate: 0.7, otherType: -0.5 };

function resemblance(before: Profile, after: Profile, isOnlySwap: boolean): number {
  const isSlip =
    Math.abs(before.name.length - after.name.length) <= 3 &&
    closestName(before.name, [after.name]) !== undefined;
  let score = isSlip ? 1 : similarityOf(before.words, after.words);
  score += similarityOf(before.description, after.description);
  if (!isOnlySwap && score + WEIGHTS.sameSchema < LEAST_RESEMBLANCE) return 0;

  const sharesType = possibleTypes([...before.nodes, ...after.nodes]).some(
    (type) => type !== "null",
  );
  if (!sharesType) score += WEIGHTS.otherType;
  if (isSameNode(allOfNodes(before.nodes), allOfNodes(after.nodes))) {
    const isUndescribed = before.description.size + after.description.size === 0;
    const hasSameRole =
      before.isRequired === after.isRequired && (before.isRequired || isUndescribed);
    score += WEIGHTS.sameSchema + (isOnlySwap && hasSameRole ? WEIGHTS.onlyCandidate : 0);
  }
  return score >= LEAST_RESEMBLANCE ? score : 0;
}
