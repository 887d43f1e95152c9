import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import canonicalize from "canonicalize";

/** RFC 8785 text: equal values give equal text, whatever their key order. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
}

export function digestOfText(text: string): string {
  return `sha256:${bytesToHex(sha256(utf8ToBytes(text)))}`;
}

export function digestOf(value: unknown): string {
  return digestOfText(canonicalJson(value));
}
