import { ABOVE } from "./numbers.ts";
import { GIVEN } from "./predicates.ts";

const GIVE =
  "provide|specify|supply|pass|include|set|send|give|add|attach|fill in|enter|name|state";
const CANNOT = "(?:can ?not|can't|must not|may not)";
const REFUSED =
  "(?:is|are|will be|gets?) (?:rejected|refused|declined|invalid|not (?:allowed|accepted|permitted|supported)|an error)|(?:will )?fails?";

/** Other ways to say what the readers know, so that each reader needs only one form. */
const PARAPHRASES = (
  [
    // What happens otherwise adds nothing to the rule.
    [String.raw`,? (?:or(?: else)?|otherwise,?) (?:it|the \w+) (?:${REFUSED})(?=\.?$)`, ""],
    ["^(?:note|important|warning|remember): ", ""],
    [String.raw`\b(present|provided|set|given) and (?:valid|non-?empty)\b`, "$1"],
    [String.raw`^(.+?) (?:=>|→) (.+ required)(?=\.?$)`, "If $1, $2"],
    [
      String.raw`^(.+?) (?:${REFUSED}) unless (.+?) (?:is|are) (?:also )?(?:${GIVEN}|attached)(?=\.?$)`,
      "$1 requires $2",
    ],
    [String.raw`^(.+?) ${CANNOT} be \w+ without (.+?)(?=\.?$)`, "$1 requires $2"],
    [String.raw`\bmust be,? (?:too|as well)(?=\.?$)`, "is required"],
    [String.raw`^(?:do not|don't|never) \w+ (.+?) without (.+?)(?=\.?$)`, "$1 requires $2"],
    [
      String.raw`^(.+?) (?:must|has to|have to|needs? to) (?:always )?accompany (.+?)(?=\.?$)`,
      "$2 requires $1",
    ],
    [
      String.raw`^you (?:can|may) (?:omit|skip|leave out) (.+?),? (except|unless)\b`,
      "$1 is optional $2",
    ],
    [
      String.raw`, (?:please )?(?:explain|describe|say|state)(?: it| why| what)? in (?=\S+\.?$|the )`,
      ", you must provide ",
    ],
    [
      String.raw`\b${CANNOT} be (?:(?:zero|0) or (?:negative|less)|negative or (?:zero|0))\b`,
      "must be positive",
    ],
    [String.raw`\b${CANNOT} be (\d[\d,.]*) or (?:more|higher|greater|above)\b`, "must be below $1"],
    [String.raw`\b${CANNOT} be (\d[\d,.]*) or (?:less|fewer|lower|below)\b`, "must be above $1"],
    [
      String.raw` (?:explaining|describing|stating|saying) [\w ]{1,40}?(?= is required| must be)`,
      "",
    ],
    [`^negative (?:values|numbers|amounts) (?:${REFUSED})`, "Must not be negative"],
    [String.raw`\b(?:ceiling|cap|upper bound) of(?= [$€£]?\d)`, "maximum of"],
    [String.raw`\b(?:floor|lower bound) of(?= [$€£]?\d)`, "minimum of"],
    [String.raw`\bbe (\d+)\+`, "be at least $1"],
    [
      String.raw`^(?:\w+ ){0,3}(?:refuses?|rejects?|(?:do not|don't|does not|doesn't) (?:accept|allow)) \w+ (?:${ABOVE}) (?=[$€£]?\d)`,
      "At most ",
    ],
    [String.raw`\b${CANNOT} be (?:omitted|left out|missing|absent|skipped)\b`, "is required"],
    [String.raw`\b(?:obligatory|no longer optional|not optional)\b`, "required"],
    [String.raw`\b(is|are) expected(?=[.;]?$)`, "$1 needed"],
    [String.raw`\b(?:will be|would be) (required|needed)\b`, "is $1"],
    [
      String.raw`\b(?:you(?:'ll| will)? (?:also )?(?:need|have) to|(?:make|be) sure (?:to|you)|ensure you|remember to|(?:do not|don't) forget to|always|(?:the )?(?:caller|agent|user|client)s? (?:must|has to|have to|needs? to)|you are required to|it is (?:necessary|required) to) (?:also )?(?:${GIVE})\b`,
      "you must provide",
    ],
    [String.raw`\byou(?:'ll| will)? (?:also )?need (?!to\b)`, "you must provide "],
    [
      String.raw`\b(?:must|has to|have to|needs? to|should) (?:also |always )?(?:carry|contain|have|come with|be (?:accompanied|backed) by|be sent with)(?= (?:an?|the|this|both|'))`,
      "requires",
    ],
    [
      String.raw`\b(?:demands?|calls? for|necessitates?|mandates?|expects?)(?= (?:an?|the|both|'))`,
      "requires",
    ],
    [String.raw`\byou ${CANNOT} (?:also )?(?:${GIVE}|use)\b`, "do not pass"],
    [String.raw`\bthere(?: is|'s) no\b`, "no"],
    [String.raw`\bin (?:the )?case(?: of)?\b(?!s)`, "for"],
    [
      String.raw`\b(?:provided that|as long as|as soon as|once|where)\b(?= (?:the )?\S+ (?:is|exceeds|equals|goes|reaches|[=<>]))`,
      "when",
    ],
    [String.raw`\bif and only if\b|\biff\b`, "if"],
    [String.raw`\bleave (?:this |it )?(?:out|empty|blank|unset)\b`, "omit"],
    [
      String.raw`^(?:either )?(?:${GIVE}) (both .+?),? or (?:omit|leave out) both\b`,
      "Provide $1, or neither",
    ],
    [String.raw`^(.+?) without (.+?) (?:${REFUSED})(?=\.?$)`, "$1 requires $2"],
    [String.raw`^(.+?) (?:${REFUSED}) without (.+?)(?=\.?$)`, "$1 requires $2"],
    [
      String.raw`^(?:values?|anything|numbers?|amounts?) (?:above|over|(?:greater|more|higher|larger) than) (\S+) (?:${REFUSED})`,
      "At most $1",
    ],
    [
      String.raw`^(?:values?|anything|numbers?|amounts?) (?:below|under|(?:less|lower|smaller) than) (\S+) (?:${REFUSED})`,
      "At least $1",
    ],
    [String.raw`\b(\d[\d,]*)[ -](char(?:acter)?|item)s? (?:limit|cap)\b`, "at most $1 $2s"],
  ] as const
).map(([source, replacement]) => ({ pattern: new RegExp(source, "gi"), replacement }));

export function inUsualWords(sentence: string): string {
  return PARAPHRASES.reduce(
    (text, { pattern, replacement }) => text.replace(pattern, replacement),
    sentence,
  );
}
