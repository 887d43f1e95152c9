import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  parseAllDocuments,
  type Scalar,
  visit,
  type YAMLMap,
} from "yaml";
import type { JsonFault } from "../json/faults.ts";
import { parseJsonWithFaults } from "../json/parse.ts";
import { appendPointer } from "../json/pointer.ts";
import type { JsonValue } from "../json/value.ts";
import { LIMITS } from "../schema/limits.ts";
import { ImportError } from "./error.ts";
import { IMPORT_LIMITS } from "./limits.ts";

/** Reads YAML as the JSON that it stands for. Several documents are read as a list. */
export function parseYaml(text: string): { value: JsonValue; faults: JsonFault[] } {
  if (text.length > IMPORT_LIMITS.yamlCharacters) {
    throw new ImportError("The YAML is over the limit of 10 MiB. As JSON, it may be 32 MiB.");
  }
  // Duplicate keys are found by the JSON reader below, so that they cost only their own tool.
  const options = { uniqueKeys: false, logLevel: "silent" } as const;
  const documents = parseAllDocuments(text.replaceAll(/\r(?!\n)/g, "\n"), options);
  const writer = new JsonWriter();
  const texts = documents.flatMap((document) => {
    const [error] = document.errors;
    if (error?.code === "RESOURCE_EXHAUSTION") throw new ImportError("The YAML nests too deeply.");
    if (error) {
      const [start] = error.linePos ?? [];
      const position = start && { line: start.line, column: start.col };
      const reason = error.message.split("\n")[0]?.replace(/:$/, "");
      throw new ImportError(`This is neither JSON nor valid YAML: ${reason}.`, position);
    }
    const json = writer.writeDocument(document);
    return json === "null" ? [] : [json];
  });
  return parseJsonWithFaults(texts.length === 1 ? String(texts[0]) : `[${texts.join()}]`);
}

type Member = [key: string, value: unknown];

/** Goes through JSON text so that numbers keep their digits until the one reader judges them. */
class JsonWriter {
  private readonly targets = new Map<Alias, unknown>();
  /** What each anchor stands for is worked out once, however many aliases it has. */
  private readonly texts = new Map<unknown, string>();
  private readonly members = new Map<unknown, Member[]>();
  private copiedCharacters = 0;

  writeDocument(document: Document): string {
    // The library's own look-up walks the whole document for each alias.
    const anchors = new Map<string, unknown>();
    visit(document, {
      Node: (_, node) => {
        if (isAlias(node)) this.targets.set(node, anchors.get(node.source));
        else if (node.anchor) anchors.set(node.anchor, node);
      },
    });
    return this.write(document.contents, "", 0);
  }

  private write(node: unknown, pointer: string, depth: number): string {
    assertShallow(pointer, depth);
    if (isAlias(node)) return this.copy(this.resolve(node), pointer, depth);
    if (isSeq(node)) {
      const items = node.items.map((item, index) =>
        this.write(item, appendPointer(pointer, index), depth + 1),
      );
      return `[${items.join()}]`;
    }
    if (isMap(node)) {
      const own = new Set(node.items.map(({ value }) => value));
      const members = this.membersOf(node, pointer, depth).map(([key, value]) => {
        const place = appendPointer(pointer, key);
        const json = own.has(value)
          ? this.write(value, place, depth + 1)
          : this.copy(value, place, depth + 1);
        return `${JSON.stringify(key)}:${json}`;
      });
      return `{${members.join()}}`;
    }
    return isScalar(node) ? jsonOfScalar(node, pointer) : "null";
  }

  /** Writes a node again, for an alias or a merge. */
  private copy(node: unknown, pointer: string, depth: number): string {
    const json = this.texts.get(node) ?? this.write(node, pointer, depth);
    this.texts.set(node, json);
    this.countCopy(json);
    return json;
  }

  /** A mapping's own members, with those that `<<` merges in and that it does not override. */
  private membersOf(node: YAMLMap, pointer: string, depth: number): Member[] {
    const pairs = node.items.map(({ key, value }) => ({
      key: isScalar(key) ? String(key.source ?? key.value) : String(key),
      isMerge: isScalar(key) && key.source === "<<" && key.type === "PLAIN",
      value,
    }));
    const taken = new Set(pairs.filter((pair) => !pair.isMerge).map((pair) => pair.key));
    return pairs.flatMap(({ key, isMerge, value }): Member[] => {
      if (!isMerge) return [[key, value]];
      const merged = this.mergedBy(value, pointer, depth + 1);
      return merged.filter(([name]) => !taken.has(name) && taken.add(name));
    });
  }

  private mergedBy(node: unknown, pointer: string, depth: number): Member[] {
    assertShallow(pointer, depth);
    if (isAlias(node)) return this.mergedBy(this.resolve(node), pointer, depth + 1);
    if (!isMap(node) && !isSeq(node))
      throw new ImportError(`<< at ${pointer} must merge a mapping.`);

    const members =
      this.members.get(node) ??
      (isMap(node)
        ? this.membersOf(node, pointer, depth)
        : node.items.flatMap((item) => this.mergedBy(item, pointer, depth + 1)));
    this.members.set(node, members);
    this.countCopy(JSON.stringify(members.map(([key]) => key)));
    return members;
  }

  private resolve(alias: Alias): unknown {
    const target = this.targets.get(alias);
    if (!target) throw new ImportError(`The YAML alias *${alias.source} has no anchor before it.`);
    return target;
  }

  private countCopy(json: string): void {
    this.copiedCharacters += json.length;
    if (this.copiedCharacters > IMPORT_LIMITS.aliasCharacters) {
      throw new ImportError("The YAML's aliases stand for over 16 MiB of text. Use $ref instead.");
    }
  }
}

function jsonOfScalar({ value, source = "" }: Scalar, pointer: string): string {
  if (typeof value !== "number") return JSON.stringify(value ?? null);
  if (/^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$/.test(source)) return source;
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
  throw new ImportError(`${source} at ${pointer} is not a number that JSON can hold.`);
}

function assertShallow(pointer: string, depth: number): void {
  if (depth <= LIMITS.valueDepth) return;
  const place = pointer.slice(0, 80);
  throw new ImportError(`The YAML nests too deeply, or an alias holds itself, at ${place}.`);
}
