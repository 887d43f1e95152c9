import type { CoreNode } from "../../schema/core.ts";
import type { Walk } from "./place.ts";
export function sayRule(_walk: Walk, _node: CoreNode, _path: string): string | undefined {
  return undefined;
}
export function sayCondition(_node: CoreNode, _path: string): string {
  return "its condition holds";
}
