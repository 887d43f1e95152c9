import { isFreeForm } from "../free-form.ts";
import { descriptionOf, type Parameter, typesOf } from "../places.ts";
import type { Report } from "../rule.ts";
import type { LintedTool } from "../tool.ts";
import { isSpecific, MIXED } from "./selector.ts";

const BLOB_NAME =
  /^(?:payload|params|parameters|args|arguments|data|body|input|request|options|config|json)$/;
const ROUTING = /^(?:command|cmd|method|path|type|entity|resource|endpoint|task)(?:_?name)?$/i;
const WISH =
  /\bwhat (?:you want|you'd like|the user wants|needs|should be) (?:to (?:be )?)?done\b/i;
const VARIES =
  /\b(?:depend(?:s|ing|ent)? on the (?:action|operation|command|mode|method|task)|(?:operation|action|command)-specific)\b/i;
const ANYTHING =
  /\b(?:any|arbitrary|all kinds of) (?:kind of |type of )?(?:[\w-]+ ){0,2}?(?:operations?|actions?|commands?|SQL|statements?|requests?|endpoints?|API calls?)\b|\b(?:do|does|handles?) (?:anything|everything)\b/i;
const DOES_ANYTHING = /\b(?:run|execut|perform|send|mak|do(?:es)?\b|call|handl)/i;
const WRITING_SQL = /\bSELECT\b.{0,30}\b(?:INSERT|UPDATE|DELETE|DROP)\b/;
const READ_ONLY = /\bread[- ]only\b|\b(?:not allowed|rejected|refused|forbidden|blocked)\b/i;

function isBlob({ schema }: Parameter): boolean {
  const isEncoded = typesOf(schema).join() === "string" && /\bJSON\b/.test(descriptionOf(schema));
  return isEncoded || isFreeForm(schema) || WISH.test(descriptionOf(schema));
}

/** A free-form value that decides what the tool does. */
export function reportBlob(tool: LintedTool): Report | undefined {
  const { parameters, description } = tool;
  const blob = parameters.filter(isBlob).find((parameter) => {
    if (VARIES.test(`${description} ${descriptionOf(parameter.schema)}`)) return true;
    const isAllThereIs = parameters.every(
      (other) => other === parameter || ROUTING.test(other.name),
    );
    const isPayload = BLOB_NAME.test(parameter.name) || parameters.length === 1;
    return isAllThereIs && isPayload && !isSpecific(tool);
  });
  if (!blob) return undefined;
  return {
    pointer: blob.place.pointer,
    message: `"${blob.name}" is a free-form blob that decides what the tool does. Make each operation a tool, with its own fields.`,
  };
}

/** A tool that runs any command or statement. */
export function reportPassThrough({
  parameters,
  description,
  annotations,
}: LintedTool): Report | undefined {
  const text = [description, ...parameters.map(({ schema }) => descriptionOf(schema))].join("\n");
  if (parameters.length === 0 || annotations.readOnlyHint || READ_ONLY.test(text)) return undefined;
  const [opening = ""] = description.split(/\.\s|\n\n/, 1);
  const promised = DOES_ANYTHING.test(opening) ? ANYTHING.exec(opening) : null;
  const quote = (promised ?? WRITING_SQL.exec(text))?.[0];
  if (quote === undefined) return undefined;
  return {
    pointer: "/description",
    message: `The tool runs whatever it is given ("${quote}"), and ${MIXED}.`,
  };
}
