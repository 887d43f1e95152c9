import { subjectKey } from "../../engine/contract/subject.ts";
import type { Contract, Toolset } from "../../engine/contract/types.ts";
import type { Schema } from "../../engine/schema/types.ts";
import {
  directTypesOf,
  reachableTypes,
  schemasOfContract,
} from "../../engine/shared/references.ts";
import type { Pin } from "../store/versions.ts";
import type { Candidate, Entry } from "./candidate.ts";

export const TYPE_NAME = /^[\p{L}\p{N}_$][^\p{C}/]{0,199}$/u;

export type Use = Omit<Pin, "version">;

export function memberKeysOf({ tools }: Toolset): string[] {
  return tools.flatMap(({ server, tool }) => [
    subjectKey({ kind: "tool", server, name: tool }),
    subjectKey({ kind: "server", name: server }),
  ]);
}

/** What an entry would use once published. Its document must have the shape of its kind. */
export function usesOf(candidate: Candidate, entry: Entry): Use[] {
  if (entry.after === undefined) return [];
  if (entry.kind === "toolset") {
    const targets = new Set(memberKeysOf(entry.after as Toolset));
    return Array.from(targets, (target) => ({ target, isDirect: true, sides: [] }));
  }

  const uses = new Map<string, Use>();
  const follow = (direct: string[], side?: "input" | "output"): void => {
    for (const name of reachableTypes(direct, candidate.shared.$defs)) {
      if (!TYPE_NAME.test(name)) continue;
      const target = subjectKey({ kind: "type", name });
      const use = uses.get(target) ?? { target, isDirect: false, sides: [] };
      use.isDirect ||= direct.includes(name);
      if (side && !use.sides.includes(side)) use.sides.push(side);
      uses.set(target, use);
      candidate.consulted.add(target);
    }
  };
  if (entry.kind === "type") follow(directTypesOf(entry.after as Schema, "type"));
  if (entry.kind === "tool" && entry.after !== null) {
    for (const { pointer, schema } of schemasOfContract(entry.after as Contract)) {
      follow(directTypesOf(schema), pointer === "/outputSchema" ? "output" : "input");
    }
  }
  uses.delete(entry.key);
  return [...uses.values()];
}
