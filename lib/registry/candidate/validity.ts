import type { z } from "zod";
import {
  manifestName,
  serverSettings,
  TOOL_NAME_RULE,
  toolsetDefinition,
  typeOwners,
} from "../../api/operations/registry-shapes.ts";
import { checkContract } from "../../engine/contract/check.ts";
import {
  describeSubject,
  type SubjectKind,
  subjectKey,
  subjectOfKey,
} from "../../engine/contract/subject.ts";
import type { Contract, Toolset } from "../../engine/contract/types.ts";
import { appendPointer } from "../../engine/json/pointer.ts";
import { checkSharedType } from "../../engine/shared/check-type.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { pinsOf } from "../store/versions.ts";
import { type Candidate, type Entry, refuse } from "./candidate.ts";
import { TYPE_NAME, usesOf } from "./uses.ts";

const TOOL_ALIAS = /^[A-Za-z0-9_.-]{1,128}$/;

const CHECKS: Record<SubjectKind, (candidate: Candidate, entry: Entry) => void> = {
  tool(candidate, entry) {
    const problems = checkContract(entry.after, candidate.contextOf(entry.server));
    for (const { pointer, message } of problems) refuse(entry, message, pointer);
    if (problems.length === 0 && (entry.after as Contract).name !== entry.name) {
      refuse(entry, TOOL_NAME_RULE, "/name");
    }
  },

  type(candidate, entry) {
    if (!TYPE_NAME.test(entry.name)) {
      refuse(
        entry,
        "A type's name has up to 200 characters, starts with a letter or digit, and holds no slash or control character.",
      );
      return;
    }
    const problems = checkSharedType(entry.name, candidate.shared.$defs);
    for (const { pointer, message } of problems) refuse(entry, message, pointer);
  },

  "type-owners"(candidate, entry) {
    hasShape(entry, typeOwners);
    if (candidate.after(subjectKey({ kind: "type", name: entry.name })) === undefined) {
      refuse(entry, `There is no shared type named ${entry.name}.`);
    }
  },

  server(candidate, entry) {
    hasShape(entry, serverSettings);
    checkManifestName(candidate, entry, "toolset");
  },

  toolset(candidate, entry) {
    checkManifestName(candidate, entry, "server");
    if (hasShape(entry, toolsetDefinition)) checkMembers(candidate, entry);
  },
};

export function checkValidity(candidate: Candidate): void {
  refuseDeletingWhatIsUsed(candidate);
  for (const entry of candidate.entries.values()) {
    const isReadable = entry.after !== undefined && entry.problems.length === 0;
    if (isReadable) CHECKS[entry.kind](candidate, entry);
  }
}

function hasShape(entry: Entry, shape: z.ZodType): boolean {
  const issues = shape.safeParse(entry.after).error?.issues ?? [];
  for (const { path, message } of issues) {
    refuse(entry, message, appendPointer("", ...path.map(String)));
  }
  return issues.length === 0;
}

function checkManifestName(candidate: Candidate, entry: Entry, rival: SubjectKind): void {
  const [issue] = manifestName.safeParse(entry.name).error?.issues ?? [];
  if (issue) refuse(entry, `"${entry.name}" cannot name a ${entry.kind}. ${issue.message}`);
  if (candidate.after(subjectKey({ kind: rival, name: entry.name })) !== undefined) {
    refuse(entry, `A ${rival} is already named ${entry.name}, and the two share one namespace.`);
  }
}

function checkMembers(candidate: Candidate, entry: Entry): void {
  const holders = new Map<string, string>();
  (entry.after as Toolset).tools.forEach(({ server, tool, as }, index) => {
    const pointer = `/tools/${index}`;
    const member = `${server}/${tool}`;
    if (candidate.after(subjectKey({ kind: "tool", server, name: tool })) === undefined) {
      refuse(entry, `There is no tool ${member}.`, pointer);
    }
    if (as !== undefined && !TOOL_ALIAS.test(as)) {
      const rule = "Use up to 128 letters, digits, dots, hyphens and underscores.";
      refuse(entry, rule, `${pointer}/as`);
    }
    const holder = holders.get(as ?? tool);
    if (holder) {
      const clash = `${member} and ${holder} would both be named ${as ?? tool}.`;
      refuse(entry, `${clash} Give one another name with "as".`, pointer);
    }
    holders.set(as ?? tool, member);
  });
}

/** The refusal goes on what is deleted, naming its users, and not once on each of them. */
function refuseDeletingWhatIsUsed(candidate: Candidate): void {
  const users = new Map<string, string[]>();
  for (const entry of candidate.entries.values()) {
    if (entry.after === undefined && entry.kind !== "server") users.set(entry.key, []);
  }
  if (users.size === 0) return;

  const noteUser = (key: string, uses: { target: string }[]): boolean => {
    const lists = uses.flatMap(({ target }) => (users.has(target) ? [users.get(target)] : []));
    for (const list of lists) list?.push(describeSubject(subjectOfKey(key)));
    return lists.length > 0;
  };
  for (const key of candidate.input.dependents) {
    if (!candidate.entries.has(key)) noteUser(key, pinsOf(candidate.published(key)));
  }
  for (const entry of [...candidate.entries.values()]) {
    if (entry.isOnlyAffected && noteUser(entry.key, usesOf(candidate, entry))) {
      candidate.entries.delete(entry.key);
    }
  }

  for (const [key, names] of users) {
    const entry = candidate.entries.get(key);
    if (!entry || names.length === 0) continue;
    refuse(entry, `It cannot be deleted while it is used by ${listOf(names.sort())}.`);
  }
}
