import type { ChangeItem, ChangeItemDetail } from "../../api/operations/change-shapes.ts";
import { manifestOf, subjectOfKey } from "../../engine/contract/subject.ts";
import type { Contract, ServerSettings } from "../../engine/contract/types.ts";
import { digestOf, digestOfText } from "../../engine/json/digest.ts";
import { bundleContract } from "../../engine/shared/bundle.ts";
import { listingOf } from "../catalogue/listing.ts";
import { ownersKeyOf } from "../policy/owners.ts";
import { type Pin, pinsOf } from "../store/versions.ts";
import type { Candidate, Entry } from "./candidate.ts";
import type { Inspection } from "./inspect.ts";
import type { Judgement } from "./judge.ts";

const SHOWN_IN_LIST = 5;

/** What is read only when a reviewer opens an item. */
export type ItemDetail = Inspection & Pick<ChangeItemDetail, "changes" | "problems">;

/** An item as it is stored, with all that its version will need. */
export interface CheckedItem {
  key: string;
  kind: string;
  manifest: string | null;
  position: number;
  summary: ChangeItem;
  detail: ItemDetail;
  beforeVersion: string | null;
  originalVersion: string | null;
  document: string | null;
  version: string | null;
  digest: string | null;
  baseline: string | null;
  verdict: string;
  pins: string;
  listing: string | null;
  findings: string | null;
}

/** Owners are those that are published, so that no request can choose its own reviewers. */
function ownersOf(candidate: Candidate, entry: Entry): string[] {
  const key = ownersKeyOf(entry);
  const settings = key === undefined ? undefined : candidate.before(key);
  return (settings as ServerSettings | undefined)?.owners ?? [];
}

function actionOf(entry: Entry): ChangeItem["action"] {
  if (entry.isOnlyAffected) return "affected";
  if (entry.before === undefined) return "added";
  return entry.after === undefined ? "removed" : "changed";
}

export function toCheckedItems(
  candidate: Candidate,
  judgements: ReadonlyMap<string, Judgement>,
  inspections: ReadonlyMap<string, Inspection>,
): CheckedItem[] {
  const pinnedVersionOf = (target: string): string | null => {
    if (subjectOfKey(target).kind !== "type") return null;
    const judgement = judgements.get(target);
    return judgement ? judgement.nextVersion : (candidate.published(target)?.version ?? null);
  };
  return [...candidate.entries.values()].map((entry, position) => {
    const judgement = judgements.get(entry.key) as Judgement;
    const pins = judgement.uses.map((use) => ({ ...use, version: pinnedVersionOf(use.target) }));
    return toCheckedItem(candidate, entry, position, judgement, pins, inspections.get(entry.key));
  });
}

function toCheckedItem(
  candidate: Candidate,
  entry: Entry,
  position: number,
  { diff, nextVersion }: Judgement,
  pins: Pin[],
  inspection: Inspection | undefined,
): CheckedItem {
  const { key, kind, name, server, after, published, problems } = entry;
  const typeNames = pins.flatMap(({ target, version }) =>
    version === null ? [] : [subjectOfKey(target).name],
  );
  const bundled = inspection && bundleContract(after as Contract, { shared: candidate.shared });
  const document = after === undefined ? null : JSON.stringify(after);
  const baseline = document === null ? null : digestOfText(document);
  const digest =
    document === null ? null : digestOf(bundled ?? withTypes(candidate, entry, typeNames));
  // What is found about the server belongs to none of its tools, and is worked out when read.
  const findings = (inspection?.findings ?? [])
    .filter(({ aboutServer }) => !aboutServer)
    .map(({ isNew: _isNew, ...finding }) => finding);
  const pinnedBefore = new Map(pinsOf(published).map(({ target, version }) => [target, version]));

  const summary: ChangeItem = {
    key,
    kind,
    name,
    server,
    action: actionOf(entry),
    verdict: diff.verdict,
    version: published?.version ?? null,
    nextVersion,
    via: pins
      .filter(({ target, version }) => (pinnedBefore.get(target) ?? version) !== version)
      .map(({ target }) => subjectOfKey(target).name),
    owners: ownersOf(candidate, entry),
    changes: diff.changes.slice(0, SHOWN_IN_LIST).map(({ words: _words, ...change }) => change),
    changeCount: diff.changes.length,
    problems: problems.slice(0, SHOWN_IN_LIST),
    problemCount: problems.length,
    newFindingCount: inspection?.findings.filter(({ isNew }) => isNew).length ?? 0,
    baselineMoved: entry.moved !== undefined,
    conflicts: entry.conflicts,
    fingerprint: digestOf([published?.baseline, published?.digest, baseline, digest]).slice(-16),
  };
  return {
    key,
    kind,
    manifest: manifestOf(entry) ?? null,
    position,
    summary,
    detail: {
      ...(inspection ?? { findings: [], examples: [], exportLosses: [] }),
      changes: diff.changes,
      problems,
    },
    beforeVersion: summary.version,
    originalVersion: entry.moved?.originalVersion ?? null,
    document,
    version: nextVersion,
    digest,
    baseline,
    verdict: diff.verdict,
    pins: JSON.stringify(pins),
    listing: bundled ? JSON.stringify(listingOf(bundled, typeNames, findings)) : null,
    findings: bundled ? JSON.stringify(findings) : null,
  };
}

/** A type that uses others is digested with them, so its digest changes whenever its meaning does. */
function withTypes(candidate: Candidate, { name, after }: Entry, typeNames: string[]): unknown {
  if (typeNames.length === 0) return after;
  const definitions = typeNames.map((used) => [used, candidate.shared.$defs[used]]);
  return { $defs: Object.fromEntries([[name, after], ...definitions]) };
}
