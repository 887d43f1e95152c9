import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { appendPointer } from "../../engine/json/pointer.ts";
import { pathOfPointer } from "../../engine/text/field-path.ts";
import { shorten } from "../../engine/text/phrases.ts";
import { invalid, invalidAt, type Refusal } from "../../registry/errors.ts";
import type { Operation } from "../operations/define.ts";
import { pathParametersOf, queryParametersOf } from "../operations/placement.ts";
import { bodyOf } from "./body.ts";

type Input = Record<string, unknown>;
type UrlValue = string | string[];

const MOST_ERRORS = 20;
const BOOLEANS = new Map<unknown, boolean>([
  ["true", true],
  ["false", false],
  ["1", true],
  ["0", false],
]);

/**
 * Some operations take the short name, and others the long one. Ignoring the wrong one would
 * quietly read, or roll back, production in place of the environment that was meant.
 */
const OTHER_NAMES = { env: "environment", environment: "env", q: "query", query: "q" };

/** A URL holds only text. What does not convert is left as it is, for the schema to refuse. */
function converterFor(schema: z.ZodType): (text: UrlValue) => unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) {
    return converterFor(schema.unwrap() as z.ZodType);
  }
  if (schema instanceof z.ZodNumber)
    return (text) => (/^-?[\d.]+$/.test(String(text)) ? Number(text) : text);
  if (schema instanceof z.ZodBoolean) return (text) => BOOLEANS.get(text) ?? text;
  if (schema instanceof z.ZodArray) return (text) => [text].flat();
  return (text) => text;
}

function refusalOf({ issues }: z.ZodError): Refusal {
  const errors = issues.slice(0, MOST_ERRORS).map(({ path, message }) => ({
    pointer: appendPointer("", ...path.map(String)),
    message: shorten(message, 300),
  }));
  const sentences = errors.slice(0, 3).map(({ pointer, message }) => {
    const sentence = message.endsWith(".") ? message : `${message}.`;
    return pointer ? `${pathOfPointer(pointer)}: ${sentence}` : sentence;
  });
  return invalid(sentences.join(" "), errors);
}

/** Gathers an operation's input from the path, the query string and the body, and checks it. */
export function createInputReader(operation: Operation): (request: FastifyRequest) => Input {
  const fieldsOf = (place: "query" | "params", names: string[]) =>
    names.map((name) => ({ place, name, convert: converterFor(operation.input.shape[name]) }));
  const inUrl = [
    ...fieldsOf("query", queryParametersOf(operation)),
    ...fieldsOf("params", pathParametersOf(operation)),
  ];

  const { shape } = operation.input;
  const misnomers = Object.entries(OTHER_NAMES).filter(
    ([wrong, right]) => right in shape && !(wrong in shape),
  );

  return (request) => {
    const given: Input = { ...bodyOf(request).value };
    for (const [wrong, right] of misnomers) {
      if (wrong in given || wrong in (request.query as object)) {
        throw invalidAt(`/${wrong}`, `This operation takes "${right}", not "${wrong}".`);
      }
    }
    for (const { place, name, convert } of inUrl) {
      const text = (request[place] as Record<string, UrlValue | undefined>)[name];
      // An empty parameter, as in `?env=&target=`, asks for the default.
      if (text) given[name] = convert(text);
    }
    const parsed = operation.input.safeParse(given);
    if (!parsed.success) throw refusalOf(parsed.error);
    return parsed.data;
  };
}
