import { fullFormats } from "ajv-formats/dist/formats.js";

// RFC 3986 and RFC 6570, a part at a time, so that a long text costs one pass and no stack.

const PARTS = /^(?:([^:/?#]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s;
const PLAIN = String.raw`\w\-.~!$&'()*+,;=%`;
const SCHEME = /^[a-z][a-z\d+.-]*$/i;
const AUTHORITY = new RegExp(String.raw`^(?:[${PLAIN}:]*@)?(?:\[([^\]]*)\]|[${PLAIN}]*)(?::\d*)?$`);
const FUTURE_ADDRESS = /^v[\da-f]+\.[\w\-.~!$&'()*+,;=:]+$/i;
const PATH_QUERY_OR_FRAGMENT = new RegExp(`^[${PLAIN}:@/?]*$`);
const STRAY_PERCENT = /%(?![\da-f]{2})/i;

export function isIpv6(text: string): boolean {
  return (fullFormats.ipv6 as RegExp).test(text);
}

function isAuthority(text: string): boolean {
  const match = AUTHORITY.exec(text);
  const address = match?.[1];
  return (
    match !== null && (address === undefined || isIpv6(address) || FUTURE_ADDRESS.test(address))
  );
}

export function isUriReference(text: string): boolean {
  const [, scheme, authority, ...rest] = PARTS.exec(text) ?? [];
  return (
    (scheme === undefined || SCHEME.test(scheme)) &&
    (authority === undefined || isAuthority(authority)) &&
    rest.every((part = "") => PATH_QUERY_OR_FRAGMENT.test(part)) &&
    !STRAY_PERCENT.test(text)
  );
}

export function isUri(text: string): boolean {
  return /^[^:/?#]+:/.test(text) && isUriReference(text);
}

const VARIABLE = /^[\w%]+(?:\.[\w%]+)*(?::[1-9]\d{0,3}|\*)?$/;
const NOT_A_LITERAL = /[\p{Cc} "<>\\^`{|}]/u;

export function isUriTemplate(text: string): boolean {
  const isSound = (part: string, index: number): boolean =>
    index % 2 === 0
      ? !NOT_A_LITERAL.test(part)
      : part
          .replace(/^[+#./;?&=,!@|]/, "")
          .split(",")
          .every((variable) => VARIABLE.test(variable));
  return !STRAY_PERCENT.test(text) && text.split(/\{([^{}]*)\}/).every(isSound);
}
