import { addTo } from "../json/buckets.ts";
import { getAtPointer } from "../json/pointer.ts";
import { jsonEqual, omitKeys } from "../json/value.ts";
import { parseSharedReference, pointerOfFragment } from "../shared/references.ts";
import { excerptOf } from "../text/phrases.ts";
import { DOCUMENT_ADDRESS, resolveAddress } from "./address.ts";
import type { SchemaProblem } from "./error.ts";
import { problemsOfKeyword } from "./keyword-values.ts";
import type { Schema, SchemaObject } from "./types.ts";
import { isSchema, subschemasOf } from "./walk.ts";

export type Report = (problem: SchemaProblem) => void;

/** A subschema, and what is needed to resolve the references in it. */
export interface Place {
  schema: Schema;
  /** The schema's keywords, less any whose value is malformed. */
  keywords: SchemaObject;
  pointer: string;
  resource: Resource;
  children: { keyword: string; key?: string | number; place: Place }[];
}

/** The document, or a part of it with an `$id` of its own. */
export interface Resource {
  address: string;
  schema: Schema;
  pointer: string;
  anchors: Map<string, Place[]>;
  dynamicAnchors: Map<string, Place>;
}

/** One schema with its keywords checked and its identifiers indexed. Nothing is ever fetched. */
export class SchemaDocument {
  readonly root: Place;
  private readonly resources = new Map<string, Resource[]>();
  private readonly places = new Map<Schema, Place>();

  constructor(
    schema: Schema,
    private readonly report: Report,
    private readonly countNode: () => void,
  ) {
    this.root = this.index(schema, "", undefined);
  }

  /** The target of a place's `$ref` or `$dynamicRef`. Undefined after a problem is reported. */
  resolve(from: Place, keyword: "$ref" | "$dynamicRef"): Place | undefined {
    const reference = String(from.keywords[keyword]);
    const [address = "", ...rest] = reference.split("#");
    const homes =
      address === ""
        ? [from.resource]
        : this.resources.get(resolveAddress(address, from.resource.address) ?? "");
    const fragment = pointerOfFragment(rest.join("#"));
    const [target, ...others] = homes?.flatMap((home) => this.find(home, fragment)) ?? [];
    const isAmbiguous = others.some((other) => !jsonEqual(other.schema, target?.schema));
    if (target && !isAmbiguous) return target;

    const pointer = `${from.pointer}/${keyword}`;
    const subject = `The reference ${excerptOf(reference, 120)}`;
    const sharedName = parseSharedReference(reference)?.name;
    let message = `${subject} points to no schema.`;
    if (isAmbiguous) message = `${subject} matches several schemas that share an identifier.`;
    else if (sharedName) message = `The shared type ${excerptOf(sharedName)} is not defined.`;
    else if (!homes) message = `${subject} names another document, and those are never fetched.`;
    this.report({ pointer, code: "unresolved-reference", message });
    return undefined;
  }

  private find(home: Resource, fragment: string): Place[] {
    if (fragment !== "" && !fragment.startsWith("/")) return home.anchors.get(fragment) ?? [];
    const target = getAtPointer(home.schema, fragment);
    if (!isSchema(target)) return [];
    // A target under a keyword that we do not know, such as `components`, is indexed on first use.
    return [this.places.get(target) ?? this.index(target, home.pointer + fragment, home)];
  }

  private index(schema: Schema, pointer: string, parent: Resource | undefined): Place {
    this.countNode();
    const keywords = typeof schema === "boolean" ? {} : this.soundKeywords(schema, pointer);
    const [id = "", idFragment] = typeof keywords.$id === "string" ? keywords.$id.split("#") : [];
    const resource = parent && id === "" ? parent : this.addResource(id, schema, pointer, parent);
    const place: Place = { schema, keywords, pointer, resource, children: [] };
    if (typeof schema === "boolean") return place;

    this.places.set(schema, place);
    for (const anchor of [keywords.$anchor, keywords.$dynamicAnchor, idFragment]) {
      if (typeof anchor === "string") addTo(resource.anchors, anchor, place);
    }
    if (typeof keywords.$dynamicAnchor === "string") {
      resource.dynamicAnchors.set(keywords.$dynamicAnchor, place);
    }
    place.children = subschemasOf(keywords).map((child) => ({
      keyword: child.keyword,
      key: child.key,
      place: this.index(child.schema, pointer + child.pointer, resource),
    }));
    return place;
  }

  private addResource(id: string, schema: Schema, pointer: string, parent?: Resource): Resource {
    const base = parent?.address ?? DOCUMENT_ADDRESS;
    const address = id === "" ? base : (resolveAddress(id, base) ?? id);
    const resource = { address, schema, pointer, anchors: new Map(), dynamicAnchors: new Map() };
    addTo(this.resources, address, resource);
    return resource;
  }

  private soundKeywords(schema: SchemaObject, pointer: string): SchemaObject {
    const malformed: string[] = [];
    for (const keyword of Object.keys(schema)) {
      const value = schema[keyword];
      for (const problem of value === undefined ? [] : problemsOfKeyword(keyword, value)) {
        this.report({ ...problem, pointer: pointer + problem.pointer });
        malformed.push(keyword);
      }
    }
    return malformed.length === 0 ? schema : omitKeys(schema, malformed);
  }
}
