import { unknown } from "../../inclusion/results.ts";
import type { Query, SearchResult } from "../../inclusion/types.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../../json/value.ts";
import { allOfNodes, objectWithField } from "../../schema/build.ts";
import { type CoreNode, type CoreType, createNode } from "../../schema/core.ts";
import { requiredOf } from "../../schema/shape.ts";
import { otherThan, type Version } from "../change.ts";
import { fieldIn, namesIn, partsOf, possibleTypes, withField } from "./nodes.ts";
import type { Place } from "./place.ts";
import type { Demand } from "./probe.ts";
import { Surroundings } from "./surroundings.ts";

const ONE_WAY_ONLY = unknown("Only one of the ways into the place was searched.");

/**
 * Searches one version around one edit, in steps that do not grow with the rest of the schema.
 * It leaves out the rules that stand elsewhere. So finding nothing clears the edit, while a payload
 * that it finds is only a candidate, for the validator to confirm.
 */
export class NearbySearch {
  private readonly surroundings: Surroundings;
  private readonly fillers = new Map<Place, Map<string, JsonValue | undefined>>();

  /** `limit` is what payloads must pass besides the version's own schema. */
  constructor(
    private readonly version: Version,
    limit: CoreNode,
    private readonly find: (query: Query<CoreNode>) => SearchResult,
  ) {
    this.surroundings = new Surroundings(version, limit);
  }

  /** A payload whose value at a place fails a demand. */
  failing({ place, rule }: Demand): SearchResult {
    const { outermost, parts, guards } = this.surroundings.holderOf(place);
    const names = namesIn([rule, ...guards]);
    const own =
      names.length > 0
        ? [this.rulesOn(place, names, possibleTypes(parts))]
        : place.roots[this.version];
    // Searching under the field's name gives a value that suits the name.
    const name = String(outermost.entrances[0]?.member ?? "");
    const result = this.find({
      matching: [objectWithField(name, allOfNodes([...own, ...guards]))],
      failing: [withField(name, rule)],
    });
    if (result.outcome === "found") {
      const value = (result.value as JsonObject)[name] as JsonValue;
      return { ...result, value: this.payloadWith(place, value, names) };
    }
    const usesSurroundings = names.length + guards.length > 0;
    return usesSurroundings && !this.surroundings.isAlikeByEveryWay(place) ? ONE_WAY_ONLY : result;
  }

  /** Builds outwards from a value, adding the required fields other than the `settled` ones. */
  private payloadWith(place: Place, value: JsonValue, settled: readonly string[]): JsonValue {
    const whole = isJsonObject(value) ? this.filled(place, value, settled) : value;
    const { outermost } = this.surroundings.holderOf(place);
    const [entrance] = outermost.entrances;
    if (outermost.isRoot || entrance?.member === undefined) return whole;
    const { parent, member } = entrance;
    if (typeof member === "number") {
      return this.payloadWith(parent, Array(member + 1).fill(whole), []);
    }

    const { guards } = this.surroundings.holderOf(parent);
    const tested = namesIn(guards);
    const guarded =
      guards.length > 0 && this.find({ matching: [this.rulesOn(parent, tested), ...guards] });
    const others = guarded && guarded.outcome === "found" ? (guarded.value as JsonObject) : {};
    return this.payloadWith(parent, { ...others, [member]: whole }, tested);
  }

  private filled(place: Place, object: JsonObject, settled: readonly string[]): JsonObject {
    const { parts } = this.surroundings.holderOf(place);
    const fillers = parts
      .flatMap(({ required = [] }) => required)
      .filter((name) => !settled.includes(name) && !Object.hasOwn(object, name))
      .map((name) => [name, this.fillerOf(place, name) ?? null]);
    return Object.fromEntries([...fillers, ...Object.entries(object)]);
  }

  /** A value for a required field: if there is one, a value that both versions take. */
  private fillerOf(place: Place, name: string): JsonValue | undefined {
    const known = this.fillers.get(place) ?? new Map();
    this.fillers.set(place, known);
    if (!known.has(name)) {
      const own = this.rulesOn(place, [name]);
      const other = withField(name, fieldIn(partsOf(place.roots[otherThan(this.version)]), name));
      const shared = this.find({ matching: [own, other] });
      const result = shared.outcome === "found" ? shared : this.find({ matching: [own] });
      known.set(name, result.outcome === "found" ? (result.value as JsonObject)[name] : undefined);
    }
    return known.get(name);
  }

  /** What the version demands of some of an object's fields. */
  private rulesOn(
    place: Place,
    names: readonly string[],
    types: readonly CoreType[] = ["object"],
  ): CoreNode {
    const { parts } = this.surroundings.holderOf(place);
    return createNode({
      types,
      properties: new Map(names.map((name) => [name, fieldIn(parts, name)])),
      required: names.filter((name) => parts.some((part) => requiredOf(part).has(name))),
    });
  }
}
