import { appendPointer } from "../../../json/pointer.ts";
import { allOfNodes, anyOfNodes, notNode } from "../../../schema/build.ts";
import { type CoreNode, createNode } from "../../../schema/core.ts";
import { nodesReached } from "../../../schema/graph.ts";
import { declarationsIn } from "../../../schema/shape.ts";
import { type Both, mapBoth, otherThan, type Version } from "../../change.ts";
import { matchByKeyThenScore, matchByScore } from "../../matching.ts";
import { describersOf, partsOf, possibleTypes } from "../nodes.ts";
import type { Lift, View, Walk } from "../place.ts";
import { sentenceAt, subjectOf } from "../sentences.ts";
import { type Branch, branchOf, conditionOf, identityOf, nounOf, resemblance } from "./branches.ts";

export interface Union {
  keyword: "anyOf" | "oneOf";
  pointer: string;
  /** A node with this one keyword. */
  node: CoreNode;
  branches: readonly CoreNode[];
}

function unionsOf(nodes: readonly CoreNode[]): Union[] {
  return nodes.flatMap((owner) =>
    (["anyOf", "oneOf"] as const).flatMap((keyword) => {
      const written = owner.standsFor ? undefined : owner[keyword];
      if (written === undefined) return [];
      const pointer = appendPointer(owner.pointer, keyword);
      return [{ keyword, pointer, node: createNode({ [keyword]: written }), branches: written }];
    }),
  );
}

/** Whether a value's type alone picks the branch, as in a nullable `anyOf`. */
function isTypeSwitch({ branches }: Union): boolean {
  const types = branches.flatMap((branch) => possibleTypes([branch]));
  return new Set(types).size === types.length;
}

/**
 * Fills in the view's nodes, and compares unions branch by branch. A union that a type decides is
 * read as part of the value's own schema. Returns the unions that found no counterpart.
 */
export function compareUnions(walk: Walk, view: View): Both<Union[]> {
  const { place } = view;
  const unions: Both<Union[]> = { before: [], after: [] };
  const merge = (version: Version, roots: readonly CoreNode[]): void => {
    const known = new Set(view.nodes[version]);
    const nodes = partsOf(roots).filter((node) => !known.has(node));
    view.nodes[version].push(...nodes);
    for (const union of unionsOf(nodes)) {
      if (isTypeSwitch(union)) {
        place.hasMergedBranches = true;
        merge(version, union.branches);
      } else {
        unions[version].push(union);
      }
    }
  };
  merge("before", place.roots.before);
  merge("after", place.roots.after);

  for (const version of ["before", "after"] as const) {
    const [union, ...others] = unions[version];
    if (!union || others.length > 0 || unions[otherThan(version)].length > 0) continue;
    const branch = branchLike(view, version, union);
    if (!branch) continue;
    // One version is what is now, or was, a single branch of the other's union.
    unions[version] = [];
    place.hasMergedBranches = true;
    const spare = union.branches.filter((node) => node !== branch);
    for (const node of spare) recordLoneBranch(walk, view, version, branchOf(node, place.path));
    merge(version, [branch]);
    break;
  }

  const isOnlyPair = unions.before.length === 1 && unions.after.length === 1;
  const { pairs, unmatched } = matchByScore(unions, (before, after) =>
    isOnlyPair ? 1 : 1 + sharedFields(before, after),
  );
  for (const pair of pairs) compareBranches(walk, view, pair);
  return unmatched;
}

function sharedFields(before: Union, after: Union): number {
  const namesOf = ({ branches }: Union): string[] =>
    describersOf(branches).flatMap((node) => [
      ...(node.properties?.keys() ?? []),
      ...(node.required ?? []),
    ]);
  const names = new Set(namesOf(before));
  return new Set(namesOf(after).filter((name) => names.has(name))).size;
}

/** The most that two branches score without a shared discriminator. */
const FULL_LIKENESS = 5;
const LEAST_LIKENESS = 3;

/** The branch of a union that the other version, which has no union, resembles as a whole. */
function branchLike(view: View, version: Version, { branches }: Union): CoreNode | undefined {
  if (view.nodes[version].some((node) => node.properties ?? node.items ?? node.required))
    return undefined;
  const plain = branchOf(
    allOfNodes(view.place.roots[otherThan(version)]),
    "",
    view.nodes[otherThan(version)],
  );
  const { pairs } = matchByScore(
    { before: [plain], after: branches.map((node) => branchOf(node, "")) },
    (whole, branch) => {
      const score = resemblance(whole, branch);
      const keepsFields = [...whole.fields].every((name) => branch.fields.has(name));
      return score >= LEAST_LIKENESS && (keepsFields || score > FULL_LIKENESS) ? score : 0;
    },
  );
  return pairs[0]?.after.node;
}

function compareBranches(walk: Walk, view: View, unions: Both<Union>): void {
  const { place } = view;
  const branches = mapBoth(unions, (union) =>
    union.branches.map((node) => branchOf(node, place.path)),
  );
  const { pairs, unmatched } = matchByKeyThenScore(branches, identityOf, resemblance);

  for (const pair of pairs) {
    const condition = conditionOf(pair.after, branches.after);
    const lift: Lift = (inner, refuser, isWritten) => {
      const excuses = isWritten ? [unions[refuser].node] : [];
      return anyOfNodes([notNode(pair[otherThan(refuser)].node), inner, ...excuses]);
    };
    // Without a discriminator, a field is declared for every branch if any declares it.
    const inherited = mapBoth(view.nodes, (nodes, version) => [
      ...(pair[version].tags.size > 0 ? nodes : describersOf(nodes)),
      ...place.inherited[version],
    ]);
    const roots = mapBoth(pair, ({ node }) => [node]);
    const conditions = condition ? [...place.conditions, condition] : place.conditions;
    walk.descend(place, { roots, conditions, inherited }, { lift, isInPlace: true });
  }
  for (const version of ["before", "after"] as const) {
    for (const branch of unmatched[version]) recordLoneBranch(walk, view, version, branch);
  }

  if (unions.before.keyword === "anyOf" && unions.after.keyword === "anyOf") return;
  const subject = subjectOf(walk, place.path);
  const verb =
    walk.side === "input"
      ? "must now match exactly one branch, and may match several"
      : "may now match several branches at once";
  walk.record({
    id: "branches-overlap",
    message: sentenceAt(place, `${subject} ${verb}`),
    place,
    pointers: mapBoth(unions, ({ pointer }) => pointer),
    demands: mapBoth(unions, ({ keyword, node, branches: written }) =>
      keyword === "oneOf" ? anyOfNodes([node, notNode(anyOfNodes(written))]) : undefined,
    ),
    kind: "overlap",
  });
}

function recordLoneBranch(walk: Walk, view: View, version: Version, branch: Branch): void {
  const { place } = view;
  const other = otherThan(version);
  // A branch of another type altogether is told of as a change of type.
  if (!branch.types.some((type) => view.types[other].includes(type))) return;
  walk.accountFor(nodesReached([branch.node]));

  const declared = declarationsIn([...describersOf(place.roots[other]), ...place.inherited[other]]);
  const lost = [...branch.fields].filter((name) => !declared.has(name));
  const verb = version === "before" ? "can no longer be" : "can now also be";
  const losesParameters = version === "before" && walk.side === "input" && lost.length > 0;
  walk.record({
    id: version === "before" ? "branch-removed" : "branch-added",
    message: sentenceAt(place, `${subjectOf(walk, place.path)} ${verb} ${nounOf(branch)}`),
    place,
    pointers: { before: undefined, after: undefined, [version]: branch.node.pointer },
    demands: { [other]: anyOfNodes([notNode(branch.node), allOfNodes(place.roots[other])]) },
    uses:
      losesParameters && place.aspect === "all"
        ? { version, names: lost, severity: "breaking" }
        : undefined,
    kind: lost.length > 0 ? "field" : undefined,
  });
}
