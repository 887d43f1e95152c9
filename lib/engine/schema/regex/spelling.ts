const TOKEN = /\\[pPu]\{[^}]{0,100}\}|\\.|\(\?P=\w+\)|\(\?P<|\{\d+(?:,\d*)?\}|\[:\^?[a-z]+:\]|./gsu;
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
    if (token.startsWith("[:")) throw new SyntaxError(`${token} is a POSIX class`);
    if (isInClass) {
      isInClass = token !== "]";
      const neighbours = [tokens[index - 1], tokens[index + 1]];
      const touchesClassEscape = neighbours.some((other) => CLASS_ESCAPE.test(other ?? ""));
      if (token === "\\-" || (token === "-" && touchesClassEscape)) return "\\-";
    } else {
      isInClass = token === "[";
      if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
      const replacement = OUTSIDE_CLASS.get(token);
      if (replacement !== undefined) return replacement;
    }
    return NEEDLESS_ESCAPE.test(token) ? token.slice(1) : token;
  });
  return respelt.join("");
}
