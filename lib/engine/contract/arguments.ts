import { appendPointer } from "../json/pointer.ts";

/** The place in a call of an argument that a policy names by key or by pointer. */
export function argumentPointer(name: string): string {
  return name.startsWith("/") ? name : appendPointer("", name);
}
