const GIVE =
  "provide|specify|supply|pass|include|set|send|give|add|attach|fill in|enter|name|state";
const REFUSED =
  "(?:is|are|will be|gets?) (?:rejected|refused|declined|invalid|not (?:allowed|accepted|permitted|supported)|an error)|(?:will )?fails?";

/** Other ways to say what the readers know, so that each reader needs only one form. */
const PARAPHRASES = (
  [
    [
      String.raw`\b(?:can ?not|can't|must not|may not) be (?:omitted|left out|missing|absent|skipped)\b`,
      "is required",
    ],
    [String.raw`\b(?:obligatory|no longer optional|not optional)\b`, "required"],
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
      String.raw`\b(?:demands?|calls? for|necessitates?|mandates?)(?= (?:an?|the|both|'))`,
      "requires",
    ],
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
