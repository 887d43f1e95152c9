/**
 * A format as regular expressions, so that it can be compared with patterns, lengths and other
 * formats. Proofs rest on `lower ⊆ format ⊆ upper`, which a test checks against the validator.
 */
export interface FormatBounds {
  upper: string;
  lower: string;
  /** A part of `lower` that reads well, and that validators stricter than ours accept too. */
  typical: string;
  maxLength: number;
  /** Formats that accept every string that this one does. */
  within: readonly string[];
}

const raw = String.raw;

const HEX = "[0-9A-Fa-f]";
const ESCAPED = `%${HEX}{2}`;
const BEYOND_ASCII = raw`\u00a0-\u{10ffff}`;

const LEAP_YEAR = raw`\d\d(?:0[48]|[2468][048]|[13579][26])|(?:[02468][048]|[13579][26])00`;
const DAY_OF_YEAR = raw`(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31`;
const DATE = raw`(?:\d{4}-(?:${DAY_OF_YEAR})|(?:${LEAP_YEAR})-02-29)`;
const TYPICAL_DATE = raw`202\d-(?:${DAY_OF_YEAR})`;
const CLOCK = raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const AFTER_SECONDS = raw`(?:\.\d+)?(?:[Zz]|[+-]${CLOCK})`;
const ANY_TIME = raw`${CLOCK}:(?:[0-5]\d|60)${AFTER_SECONDS}`;
/** Without leap seconds, whose validity depends on the offset. */
const TIME = raw`${CLOCK}:[0-5]\d${AFTER_SECONDS}`;
const TYPICAL_TIME = TIME.replace("[Zz]", "Z");
const DURATION = raw`P(?!$)(?:(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=\d)(?:\d+H)?(?:\d+M)?(?:\d+S)?)?|\d+W)`;

const OCTET = raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const IPV4 = raw`(?:${OCTET}\.){3}${OCTET}`;
const IPV6 = ipv6();

const ATOM = "A-Za-z0-9!#$%&'*+/=?^_`{|}~\\-";
const TYPICAL_URI = raw`(?:https?|ftp)://[a-z][a-z0-9.-]*\.[a-z]{2,}(?:/[A-Za-z0-9._/-]*)?`;
const POINTER = "(?:/(?:[^~/]|~[01])*)*";

function ipv6(): string {
  const group = `${HEX}{1,4}`;
  const groupsUpTo = (most: number): string =>
    most === 0 ? "" : `(?:${group}(?::${group}){0,${most - 1}})?`;
  const shortened = Array.from({ length: 8 }, (_, before) => {
    const head = before === 0 ? "" : `${group}(?::${group}){${before - 1}}`;
    const withIpv4 = before <= 5 ? `|(?:${group}:){0,${5 - before}}${IPV4}` : "";
    return `${head}::(?:${groupsUpTo(7 - before)}${withIpv4})`;
  });
  return `(?:(?:${group}:){6}(?:${group}:${group}|${IPV4})|${shortened.join("|")})`;
}

/** `extra` holds the characters that an international format takes besides. */
function labels(extra = ""): string {
  const label = `[A-Za-z0-9${extra}](?:[A-Za-z0-9${extra}-]{0,61}[A-Za-z0-9${extra}])?`;
  return raw`${label}(?:\.${label})*`;
}

function mailbox(extra = ""): string {
  const dotted = raw`[${ATOM}${extra}]+(?:\.[${ATOM}${extra}]+)*`;
  return raw`(?:${dotted}|"(?:[ !#-\[\]-~${extra}]|\\[ -~${extra}])*")`;
}

/** RFC 3986's grammar. */
function uri(isRelativeAllowed: boolean, extra = ""): string {
  const textWith = (others: string): string =>
    raw`(?:[\w.~!$&'()*+,;=${others}${extra}-]|${ESCAPED})*`;
  const future = raw`[Vv]${HEX}+\.[\w.~!$&'()*+,;=:-]+`;
  const host = raw`\[(?:${IPV6}|${future})\]|${textWith("")}`;
  const authority = raw`//(?:${textWith(":")}@)?(?:${host})(?::\d*)?(?=[/?#]|$)`;
  const scheme = "[A-Za-z][A-Za-z0-9+.-]*:";
  const start = isRelativeAllowed ? `(?:${scheme}|(?![^/?#]*:))` : scheme;
  return `${start}(?:${authority}|(?!//))${textWith(":@/?")}(?:#${textWith(":@/?")})?`;
}

function uriTemplate(): string {
  const name = raw`(?:\w|${ESCAPED})+`;
  const variable = raw`${name}(?:\.${name})*(?::[1-9]\d{0,3}|\*)?`;
  const literal = raw`[^\x00-\x20\x7f-\x9f"%<>\\^\x60{|}]|${ESCAPED}`;
  return raw`(?:${literal}|\{[+#./;?&=,!@|]?${variable}(?:,${variable})*\})*`;
}

const HOST = `(?=.{1,253}$)${labels()}`;
const TYPICAL_HOST = raw`(?:[a-z][a-z0-9]{0,62}\.)+[a-z]{2,63}`;

type Parts = Pick<FormatBounds, "upper"> & Partial<FormatBounds>;

const hostname = { lower: HOST, typical: TYPICAL_HOST, maxLength: 254 };
const email = {
  lower: `${mailbox()}@${HOST}`,
  typical: `[A-Za-z0-9_+-]{1,64}@${TYPICAL_HOST}`,
};
const TYPICAL_REFERENCE = `${TYPICAL_URI}|(?:/[a-z]+)+`;
const anyEmail = (extra = ""): string =>
  raw`${mailbox(extra)}@(?:${labels(extra)}|\[(?:${IPV4}|IPv6:[0-9A-Fa-f:.${extra}]+)\])`;

const PARTS: Record<string, Parts> = {
  date: { upper: DATE, typical: TYPICAL_DATE },
  time: { upper: ANY_TIME, lower: TIME, typical: TYPICAL_TIME },
  "date-time": {
    upper: `${DATE}[Tt]${ANY_TIME}`,
    lower: `${DATE}[Tt]${TIME}`,
    typical: `${TYPICAL_DATE}T${TYPICAL_TIME}`,
  },
  duration: { upper: DURATION, typical: raw`P\d+[DWMY]|PT\d+[HMS]` },
  email: { ...email, upper: anyEmail(), within: ["idn-email"] },
  "idn-email": { ...email, upper: anyEmail(BEYOND_ASCII) },
  hostname: { ...hostname, upper: raw`${labels()}\.?`, within: ["idn-hostname"] },
  "idn-hostname": { ...hostname, upper: raw`${labels(BEYOND_ASCII)}\.?` },
  ipv4: { upper: IPV4 },
  ipv6: { upper: IPV6 },
  uri: {
    upper: uri(false),
    typical: TYPICAL_URI,
    within: ["iri", "uri-reference", "iri-reference"],
  },
  iri: { upper: uri(false, BEYOND_ASCII), typical: TYPICAL_URI, within: ["iri-reference"] },
  "uri-reference": { upper: uri(true), typical: TYPICAL_REFERENCE, within: ["iri-reference"] },
  "iri-reference": { upper: uri(true, BEYOND_ASCII), typical: TYPICAL_REFERENCE },
  "uri-template": { upper: uriTemplate() },
  uuid: { upper: `${HEX}{8}(?:-${HEX}{4}){3}-${HEX}{12}` },
  "json-pointer": { upper: POINTER },
  "relative-json-pointer": { upper: raw`(?:0|[1-9]\d*)(?:#|${POINTER})` },
  regex: { upper: "[^]*", lower: raw`[\w .,:;@#%&=/^$|-]{0,1000}` },
};

export function boundsOfFormat(name: string): FormatBounds {
  const parts = PARTS[name] ?? { upper: "[^]*", lower: "[]" };
  const { upper, lower = upper, typical = lower } = parts;
  return {
    upper: `^(?:${upper})$`,
    lower: `^(?:${lower})$`,
    typical: `^(?:${typical})$`,
    maxLength: parts.maxLength ?? Number.POSITIVE_INFINITY,
    within: parts.within ?? [],
  };
}
