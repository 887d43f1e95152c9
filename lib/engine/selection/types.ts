import type { Contract } from "../contract/types.ts";
import type { JsonValue } from "../json/value.ts";
import type { Violation } from "../validate/types.ts";

/** One request, and what it should do. */
export type SelectionCase = {
  tool: string;
  /** The place of the prompt in the contract. */
  pointer: string;
  text: string;
  selects: boolean;
  /** For a nearby wording: the prompt that it was made from. */
  rewordedFrom?: string;
};

export type SelectionResult = SelectionCase & {
  /** "error" means that the model gave no answer, which never counts as a pass. */
  outcome: "passed" | "wrong-tool" | "no-tool" | "invalid-arguments" | "error";
  picked?: string;
  arguments?: JsonValue;
  violations?: Violation[];
  /** Why it did not pass. */
  message?: string;
};

/** Requests meant for one tool that went to another. */
export type Confusion = { expected: string; picked: string; prompts: string[] };

export type SelectionReport = {
  method: "lexical" | "model";
  /** What this method does and does not show, to be printed with the results. */
  note: string;
  /** True when every case passed. */
  passed: boolean;
  results: SelectionResult[];
  confusions: Confusion[];
  /** The tools that have no prompts. */
  untested: string[];
};

/** A tool call, no call at all, or a call whose arguments are not JSON. */
export type Choice = { tool?: string; arguments?: JsonValue; unreadableArguments?: string };

/** Prepares a toolset for a model, and returns the function that puts one request to it. */
export type Chooser = (contracts: readonly Contract[]) => (request: string) => Promise<Choice>;
