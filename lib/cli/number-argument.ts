import { InvalidArgumentError } from "commander";

/** Reads the number of a change request or a release, with or without "#". */
export function parseNumber(text: string): number {
  if (!/^#?[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError("Expected a number such as 12.");
  return Number(text.replace("#", ""));
}
