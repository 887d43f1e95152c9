import { checkContract } from "../contract/check.ts";
import type { Contract, ContractContext } from "../contract/types.ts";
import { isWithinPointer } from "../json/pointer.ts";
import { type JsonObject, jsonEqual } from "../json/value.ts";
import { directTypesOf, schemasOfContract } from "../shared/references.ts";
import { type Notify, Rejection } from "./error.ts";
import type { SettledFault } from "./faults.ts";
import type { ImportNote } from "./types.ts";

/** Gathers tools one at a time, so that a bad one costs nothing but itself. */
export class Collector {
  readonly notices: ImportNote[] = [];
  readonly rejected: ImportNote[] = [];
  private readonly byName = new Map<string, Contract>();
  /** Where each accepted tool stands in the document. */
  readonly sources = new Map<string, string>();

  constructor(private readonly context: ContractContext) {}

  get contracts(): Contract[] {
    return [...this.byName.values()];
  }

  add(label: string, source: string, read: (notify: Notify) => JsonObject): void {
    const notes: Omit<ImportNote, "tool">[] = [];
    try {
      const contract = this.checked(read((pointer, message) => notes.push({ pointer, message })));
      const earlier = this.byName.get(contract.name);
      if (earlier && !jsonEqual(earlier, contract)) {
        throw new Rejection("/name", "An earlier, different tool has the same name.");
      }
      if (earlier) {
        const message = "Listed twice with the same definition, and imported once.";
        this.notices.push({ tool: contract.name, pointer: "/name", message });
        return;
      }
      this.byName.set(contract.name, contract);
      this.sources.set(contract.name, source);
      for (const note of notes) this.notices.push({ tool: contract.name, ...note });
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      this.rejected.push({ tool: label, pointer: error.pointer, message: error.message });
    }
  }

  private checked(tool: JsonObject): Contract {
    const contract = tool as Contract;
    const shared = this.context.shared ?? anyTypesFor(contract);
    const [problem] = checkContract(tool, { shared });
    if (problem) throw new Rejection(problem.pointer, problem.message);
    return contract;
  }
}

/** With no shared types to hand, references to them are checked later, by the registry. */
function anyTypesFor(contract: Contract): ContractContext["shared"] {
  const names = schemasOfContract(contract).flatMap(({ schema }) => directTypesOf(schema));
  return { $defs: Object.fromEntries(names.map((name) => [name, true])) };
}

/** Passes on what the reader found wrong in one part of the document. */
export function reportFaults(faults: readonly SettledFault[], part: string, notify: Notify): void {
  for (const { pointer, message, isFatal } of faults) {
    if (!isWithinPointer(pointer, part)) continue;
    if (isFatal) throw new Rejection(pointer.slice(part.length), message);
    notify(pointer.slice(part.length), message);
  }
}
