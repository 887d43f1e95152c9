const PROVED = "`breaking` with a witness, or `safe` by proof";

/** Every kind of change. Scripts match on these ids, so one is never renamed or reused. */
export const CHANGE_KINDS = {
  "tool-added": ["A tool is new.", "`safe`"],
  "tool-removed": ["A tool is gone.", "`breaking`"],
  "tool-renamed": ["A tool has another name.", "`breaking`"],

  "parameter-added": [
    "An optional parameter is new.",
    "`safe`, unless calls could already use the name, as in a map or a free-form object",
  ],
  "required-parameter-added": ["A required parameter is new.", PROVED],
  "parameter-removed": [
    "A parameter is no longer declared.",
    "`breaking`, with a call that uses it",
  ],
  "parameter-renamed": [
    "A parameter is gone and a new one resembles it.",
    "`breaking`, with a call that uses it",
  ],
  "output-field-added": ["A result field is new.", "`safe`, or `review` if the result was closed"],
  "output-field-removed": ["A result field is no longer declared.", "`breaking`"],
  "output-field-renamed": ["A result field is gone and a new one resembles it.", "`breaking`"],
  "made-required": ["A field is now required.", PROVED],
  "made-optional": ["A field is no longer required.", PROVED],

  "type-changed": ["A value may have other types.", PROVED],
  "choices-added": ["An `enum` has more values.", PROVED],
  "choices-removed": ["An `enum` has fewer values.", PROVED],
  "choices-changed": ["An `enum` or `const` is new, or gone.", PROVED],
  "bound-changed": ["A limit on a number, a length or a count, or `uniqueItems`, changed.", PROVED],
  "pattern-changed": ["A `pattern` changed.", PROVED],
  "format-changed": ["An asserted `format` changed.", PROVED],
  "object-closed": [
    "Undeclared keys are now refused or constrained.",
    "`review` on an input, or `breaking` if a declared parameter is caught too",
  ],
  "object-opened": ["Undeclared keys are no longer refused.", "`review` on an output"],
  "branch-added": ["A union has another branch.", PROVED],
  "branch-removed": ["A union lost a branch.", PROVED],
  "branches-overlap": ["A payload now matches several branches of a `oneOf`, or did.", PROVED],
  "rule-added": ["A conditional, dependency, union, `not` or similar rule is new.", PROVED],
  "rule-removed": ["Such a rule is gone.", PROVED],
  "rule-changed": ["Such a rule changed.", PROVED],
  "schema-changed": ["A difference that no single edit explains.", PROVED],
  "schema-respelled": ["A schema is written differently, to the same effect.", "`safe`"],
  "schema-invalid": ["One version's schema cannot be compiled.", "`unknown`"],
  "output-schema-added": ["The tool now has an `outputSchema`.", "`safe`"],
  "output-schema-removed": ["The tool no longer has an `outputSchema`.", "`breaking`"],

  "description-changed": ["A description or title changed.", "`review`"],
  "default-changed": ["A `default` changed.", "`review`"],
  "annotation-changed": ["A tool's hint, or a keyword that only describes, changed.", "`review`"],
  "no-longer-read-only": ["The tool no longer says that it is read-only.", "`review`"],
  "error-added": ["A declared error is new.", "`review`"],
  "error-removed": ["A declared error is gone.", "`review`"],
  "error-changed": ["A declared error's message, class or advice changed.", "`review`"],
  "scope-added": ["Callers need another scope.", "`breaking`"],
  "scope-removed": ["Callers need one scope fewer.", "`review`"],
  "policy-changed": ["Another part of `policy` changed.", "`review`"],
  "deprecation-changed": ["The tool was deprecated, or its deprecation changed.", "`review`"],
  "tests-changed": ["`examples` or `prompts` changed. Agents never see them.", "`safe`"],
  "suppressions-changed": ["The suppressed lint findings changed.", "`review`"],
  "field-changed": ["Any other field of the tool changed, such as `_meta`.", "`review`"],

  "type-added": ["A shared type is new.", "`safe`"],
  "type-removed": ["A shared type that nothing uses is gone.", "`safe`"],
  "server-added": ["A server is new.", "`safe`"],
  "server-removed": ["A server and its manifest are gone.", "`breaking`"],
  "toolset-added": ["A toolset is new.", "`safe`"],
  "toolset-removed": ["A toolset and its manifest are gone.", "`breaking`"],
  "tool-replaced": ["A name in a toolset stands for another tool.", "`breaking`"],
  "setting-changed": ["A server's or toolset's setting, or a type's owners, changed.", "`review`"],
} as const satisfies Record<string, readonly [meaning: string, severity: string]>;

export type ChangeId = keyof typeof CHANGE_KINDS;
