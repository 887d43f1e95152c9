import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  parseAllDocuments,
} from "yaml";
import type { JsonFault } from "../json/faults.ts";
import { parseJsonWithFaults } from "../json/parse.ts";
import { appendPointer } from "../json/pointer.ts";
import type { JsonValue } from "../json/value.ts";
import { LIMITS } from "../schema/limits.ts";
import { ImportError } from "./error.ts";

/** Aliases are copied out, so a few of them could otherwise stand for gigabytes. */
const MAX_VALUES = 2_000_000;

/** Reads YAML as the JSON that it stands for. Several documents are read as a list. */
export function parseYaml(text: string): { value: JsonValue; faults: JsonFault[] } {
  // Duplicate keys are found by the JSON reader below, so that they cost only their own tool.
  const documents = parseAllDocuments(text, { uniqueKeys: false, logLevel: "silent" });
  const texts = documents.flatMap((document) => {
    const [error] = document.errors;
    if (error) {
      const [start] = error.linePos ?? [];
      const position = start && { line: start.line, column: start.col };
      const reason = error.message.split("\n")[0]?.replace(/:$/, "");
      throw new ImportError(`This is neither JSON nor valid YAML: ${reason}.`, position);
    }
    const json = new JsonWriter(document).write(document.contents, "", 0);
    return json === "null" ? [] : [json];
  });
  return parseJsonWithFaults(texts.length === 1 ? String(texts[0]) : `[${texts.join()}]`);
}

/** Goes through JSON text so that numbers keep their digits until the one reader judges them. */
class JsonWriter {
  private values = 0;

  constructor(private readonly document: Document) {}

  write(node: unknown, pointer: string, depth: number): string {
    this.spend(pointer, depth);
    if (isAlias(node)) return this.write(this.resolve(node), pointer, depth + 1);
    if (isSeq(node)) {
      const items = node.items.map((item, index) =>
        this.write(item, appendPointer(pointer, index), depth + 1),
      );
      return `[${items.join()}]`;
    }
    if (isMap(node)) {
      const members = this.membersOf(node, pointer, depth).map(
        ([key, value]) =>
          `${JSON.stringify(key)}:${this.write(value, appendPointer(pointer, key), depth + 1)}`,
      );
      return `{${members.join()}}`;
    }
    if (!isScalar(node)) return "null";
    if (typeof node.value !== "number") return JSON.stringify(node.value ?? null);
    if (/^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/.test(node.source ?? "")) {
      return String(node.source);
    }
    if (Math.abs(node.value) <= Number.MAX_SAFE_INTEGER) return String(node.value);
    throw new ImportError(`${node.source} at ${pointer} is not a number that JSON can hold.`);
  }

  /** A mapping's own members, with those that `<<` merges in and that it does not override. */
  private membersOf(node: unknown, pointer: string, depth: number): [string, unknown][] {
    this.spend(pointer, depth);
    if (isAlias(node)) return this.membersOf(this.resolve(node), pointer, depth + 1);
    if (isSeq(node)) return node.items.flatMap((item) => this.membersOf(item, pointer, depth + 1));
    if (!isMap(node)) throw new ImportError(`<< at ${pointer} must merge a mapping.`);

    const pairs = node.items.map(({ key, value }) => ({
      key: isScalar(key) ? String(key.source ?? key.value) : String(key),
      isMerge: isScalar(key) && key.source === "<<" && key.type === "PLAIN",
      value,
    }));
    const taken = new Set(pairs.filter((pair) => !pair.isMerge).map((pair) => pair.key));
    return pairs.flatMap(({ key, isMerge, value }): [string, unknown][] => {
      if (!isMerge) return [[key, value]];
      const merged = this.membersOf(value, pointer, depth + 1);
      return merged.filter(([name]) => !taken.has(name) && taken.add(name));
    });
  }

  private resolve(alias: Alias): unknown {
    const target = this.targets.get(alias) ?? alias.resolve(this.document);
    if (!target) throw new ImportError(`The YAML alias *${alias.source} has no anchor before it.`);
    this.targets.set(alias, target);
    return target;
  }

  /** Finding an anchor walks the whole document, so each alias is looked up once. */
  private readonly targets = new Map<unknown, unknown>();

  private spend(pointer: string, depth: number): void {
    if (depth > LIMITS.valueDepth) {
      const place = pointer.slice(0, 80);
      throw new ImportError(`The YAML nests too deeply, or an alias holds itself, at ${place}.`);
    }
    if (++this.values > MAX_VALUES) {
      throw new ImportError(`The YAML expands to over ${MAX_VALUES.toLocaleString("en")} values.`);
    }
  }
}
