import { canonicalJson } from "../../json/digest.ts";
import type { JsonValue } from "../../json/value.ts";
import { type CoreNode, isFalseNode } from "../../schema/core.ts";
import { conjunctsOf, requiredOf } from "../../schema/shape.ts";

/** What a node and the schemas that it always includes say about an object's fields. */
export interface Fields {
  /** Those that it describes, apart from any that it forbids. */
  declared: Map<string, CoreNode>;
  required: ReadonlySet<string>;
  /** Declared or required. */
  named: Set<string>;
}

function fieldsIn(node: CoreNode): Fields {
  const entries = conjunctsOf(node).flatMap(({ properties }) => [...(properties ?? [])]);
  const declared = new Map(entries.filter(([, field]) => !isFalseNode(field)));
  const required = requiredOf(node);
  return { declared, required, named: new Set([...declared.keys(), ...required]) };
}

/** A field whose listed values tell every branch from every other. */
function discriminatorOf(branches: readonly Fields[]): string | undefined {
  return [...(branches[0]?.declared.keys() ?? [])].find((name) => {
    const lists = branches.map(({ declared }) => {
      const field = declared.get(name);
      return field && conjunctsOf(field).find((part) => part.values)?.values;
    });
    return areDistinct(lists);
  });
}

/** Whether each is a list of values, and no value is in two. */
export function areDistinct(lists: (readonly JsonValue[] | undefined)[]): boolean {
  const values = lists.flatMap((list) => list ?? []).map(canonicalJson);
  return lists.every((list) => list !== undefined) && new Set(values).size === values.length;
}

/** A `oneOf` or an `anyOf`, with the fields that stand beside it. */
export interface Union {
  keyword: "oneOf" | "anyOf";
  node: CoreNode;
  /** The outermost node for the same value, which may close the object. */
  whole: CoreNode;
  common: Fields;
  branches: { node: CoreNode; fields: Fields }[];
  discriminator: string | undefined;
}

export function unionOf(keyword: Union["keyword"], node: CoreNode, whole: CoreNode): Union {
  const branches = (node[keyword] ?? []).map((branch) => ({
    node: branch,
    fields: fieldsIn(branch),
  }));
  const withFields = branches.map(({ fields }) => fields).filter(({ named }) => named.size > 0);
  const discriminator = withFields.length > 1 ? discriminatorOf(withFields) : undefined;
  return { keyword, node, whole, common: fieldsIn(whole), branches, discriminator };
}

/** The fields that other branches name and this one does not. */
export function foreignTo({ branches, common }: Union, own: Fields): string[] {
  const others = new Set(branches.flatMap(({ fields }) => [...fields.named]));
  return [...others].filter((name) => !own.named.has(name) && !common.required.has(name));
}
