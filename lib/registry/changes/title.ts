import { describeSubject, subjectOfKey } from "../../engine/contract/subject.ts";
import { revealInvisible } from "../../engine/text/invisible.ts";
import { countOf, listOf, shorten } from "../../engine/text/phrases.ts";
import type { CandidateEdit } from "../candidate/input.ts";

function verbFor(edits: readonly CandidateEdit[]): keyof typeof PREPOSITIONS {
  if (edits.every(({ baseVersion }) => baseVersion === null)) return "Add";
  const isDeletion = ({ document, syntaxError }: CandidateEdit): boolean =>
    document === null && syntaxError === null;
  return edits.every(isDeletion) ? "Delete" : "Change";
}

const PREPOSITIONS = { Add: "to", Delete: "from", Change: "in" };

function objectFor(edits: readonly CandidateEdit[], preposition: string): string {
  const subjects = edits.map(({ key }) => subjectOfKey(key));
  if (subjects.length <= 2) return listOf(subjects.map(describeSubject));
  const count = (kind: string, noun = kind): string[] => {
    const total = subjects.filter((subject) => subject.kind === kind).length;
    return total === 0 ? [] : [countOf(total, noun)];
  };
  const servers = [...new Set(subjects.flatMap(({ server }) => server ?? []))];
  const tools = count("tool").map((text) => `${text} ${preposition} ${listOf(servers, "and", 3)}`);
  const parts = [...count("type"), ...count("toolset"), ...tools];
  return parts.length > 0 ? listOf(parts) : countOf(subjects.length, "setting");
}

/** For a request that was given no title, such as "Add 114 tools to github". */
export function titleFor(edits: readonly CandidateEdit[]): string {
  if (edits.length === 0) return "Untitled draft";
  const verb = verbFor(edits);
  return shorten(revealInvisible(`${verb} ${objectFor(edits, PREPOSITIONS[verb])}`), 200);
}
