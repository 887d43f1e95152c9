const TOKEN =
  /\\[pPux]\{[^}]{0,100}\}|\\[pP][A-Z]|\\.|\(\?P=\w+\)|\(\?P<|\{(?:\d+(?:,\d*)?|,\d+)\}|\[:\^?[a-z]+:\]|./gsu;
const CLASS_ESCAPE = /^\\[dDsSwWpP]/;
const NEEDLESS_ESCAPE = /^\\[^A-Za-z0-9^$\\.*+?()[\]{}|/]$/u;
const OUTSIDE_CLASS = new Map([
  ["(?P<", "(?<"],
  ["\\A", "^"],
  ["\\Z", "$"],
  ["\\z", "$"],
  ["\\-", "-"],
  ["{", "\\{"],
  ["}", "\\}"],
  ["]", "\\]"],
]);

/**
 * Respells what Python, Go and lenient JavaScript allow and the `u` flag does not. Dropping the
 * flag instead would silently read `\p{L}` and `\A` as plain letters.
 */
export function respell(written: string): string {
  const tokens = written.match(TOKEN) ?? [];
  let isInClass = false;
  const respelt = tokens.map((token, index) => {
    if (token.startsWith("[:"))
      throw new SyntaxError(`${token} is a POSIX class; list its characters instead`);
    if (token.startsWith("\\x{")) return `\\u${token.slice(2)}`;
    if (/^\\[pP][A-Z]$/.test(token)) return `${token.slice(0, 2)}{${token[2]}}`;
    if (isInClass) {
      isInClass = token !== "]";
      const neighbours = [tokens[index - 1], tokens[index + 1]];
      const touchesClassEscape = neighbours.some((other) => CLASS_ESCAPE.test(other ?? ""));
      if (token === "\\-" || (token === "-" && touchesClassEscape)) return "\\-";
    } else {
      isInClass = token === "[";
      if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
      if (token.startsWith("{,")) return `{0${token.slice(1)}`;
      const replacement = OUTSIDE_CLASS.get(token);
      if (replacement !== undefined) return replacement;
    }
    return NEEDLESS_ESCAPE.test(token) ? token.slice(1) : token;
  });
  return respelt.join("");
}
