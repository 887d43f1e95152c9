import { fullFormats } from "ajv-formats/dist/formats.js";
import { LIMITS } from "./limits.ts";
import { isIpv6, isUri, isUriReference, isUriTemplate } from "./uri.ts";

export interface Format {
  name: string;
  /** Follows "must be" in a sentence. */
  noun: string;
  /** Valid values, the plainest first. */
  samples: readonly string[];
  test: (text: string) => boolean;
  /** How much of a text the test reads for one step of a payload's limit. */
  charactersPerStep: number;
}

type Test = Format["test"];

const DAY = String.raw`\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])`;
const CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d`;
const TIME_OF_DAY = String.raw`${CLOCK}:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-]${CLOCK})`;
const DATE = new RegExp(`^${DAY}$`);
const TIME = new RegExp(`^${TIME_OF_DAY}$`);
const DATE_TIME = new RegExp(`^${DAY}[Tt]${TIME_OF_DAY}$`);
const UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}$/i;
const ATOM = "[a-z0-9!#$%&'*+/=?^_`{|}~-]+";
const MAILBOX = new RegExp(String.raw`^(?:${ATOM}(?:\.${ATOM})*|"(?:[ !#-[\]-~]|\\[ -~])*")$`, "i");
const BEYOND_ASCII = /[\u00a0-\u{10ffff}]/gu;
const MINUTES_IN_DAY = 24 * 60;

function borrowed(name: keyof typeof fullFormats): Test {
  const format = fullFormats[name] as RegExp | Test;
  return format instanceof RegExp ? (text) => format.test(text) : format;
}

const isHostname = borrowed("hostname");
const isIpv4 = borrowed("ipv4");

function isRealDay(text: string): boolean {
  const day = Number(text.slice(8, 10));
  if (day <= 28) return true;
  const [year, month] = [Number(text.slice(0, 4)), Number(text.slice(5, 7))];
  const isLeapYear = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  if (month === 2) return day === 29 && isLeapYear;
  return day < 31 || ![4, 6, 9, 11].includes(month);
}

function minutesOf(clock: string): number {
  return Number(clock.slice(0, 2)) * 60 + Number(clock.slice(3, 5));
}

/** A leap second exists only at 23:59 UTC. */
function isRealSecond(time: string): boolean {
  if (time[6] !== "6") return true;
  const offset = /z$/i.test(time) ? 0 : minutesOf(time.slice(-5)) * (time.at(-6) === "-" ? -1 : 1);
  return (minutesOf(time) - offset + MINUTES_IN_DAY) % MINUTES_IN_DAY === MINUTES_IN_DAY - 1;
}

function isEmail(text: string): boolean {
  const at = text.lastIndexOf("@");
  if (at < 0 || !MAILBOX.test(text.slice(0, at))) return false;
  const domain = text.slice(at + 1);
  if (!domain.startsWith("[")) return !domain.endsWith(".") && isHostname(domain);
  if (!domain.endsWith("]")) return false;
  return domain.startsWith("[IPv6:") ? isIpv6(domain.slice(6, -1)) : isIpv4(domain.slice(1, -1));
}

function isRegex(text: string): boolean {
  if (text.length > LIMITS.patternCharacters) return false;
  try {
    return Boolean(new RegExp(text, "u"));
  } catch {
    return false;
  }
}

/** The international formats are checked for structure: any letter may stand where "a" may. */
function international(test: Test, standIn: string): Test {
  return (text) => test(text.replace(BEYOND_ASCII, standIn));
}

/** These rebuild or compile the text, where the others only read it. */
const COSTLY = /^(?:idn-|iri|uri-template|regex)/;

function format(name: string, noun: string, samples: string[], test: Test): [string, Format] {
  return [name, { name, noun, samples, test, charactersPerStep: COSTLY.test(name) ? 1 : 8 }];
}

const ADDRESSES = ["user@example.com", "a@b.co", "first.last@mail.example.org"];
const HOSTS = ["example.com", "a", "api.example.org"];
const URIS = ["https://example.com/page", "a:b", "urn:example:1"];
const REFERENCES = ["/path/to/page", "", "https://example.com/page"];

/** The formats that 2020-12 defines. Any other is a note for readers, and passes every value. */
export const FORMATS: ReadonlyMap<string, Format> = new Map([
  format(
    "date-time",
    "a date and time with a time zone",
    ["2025-01-31T09:30:00Z", "2024-02-29T23:59:59+02:00", "1999-12-31T00:00:00.5Z"],
    (text) => DATE_TIME.test(text) && isRealDay(text) && isRealSecond(text.slice(11)),
  ),
  format(
    "date",
    "a calendar date written YYYY-MM-DD",
    ["2025-01-31", "2024-02-29", "1999-12-31"],
    (text) => DATE.test(text) && isRealDay(text),
  ),
  format(
    "time",
    "a time of day with a time zone",
    ["09:30:00Z", "23:59:59+02:00", "00:00:00.5Z"],
    (text) => TIME.test(text) && isRealSecond(text),
  ),
  format("duration", "an ISO 8601 duration", ["PT30M", "P1D", "P1Y2M3DT4H"], borrowed("duration")),
  format("email", "an email address", ADDRESSES, isEmail),
  format("idn-email", "an email address", ADDRESSES, international(isEmail, "a")),
  format("hostname", "a host name", HOSTS, isHostname),
  format("idn-hostname", "a host name", HOSTS, international(isHostname, "a")),
  format("ipv4", "an IPv4 address", ["192.0.2.1", "1.1.1.1", "203.0.113.255"], isIpv4),
  format("ipv6", "an IPv6 address", ["2001:db8::1", "::", "2001:db8:1:2:3:4:5:6"], isIpv6),
  format("uri", "an absolute URI", URIS, isUri),
  format("iri", "an absolute URI", URIS, international(isUri, "%20")),
  format("uri-reference", "a URI or a relative reference", REFERENCES, isUriReference),
  format(
    "iri-reference",
    "a URI or a relative reference",
    REFERENCES,
    international(isUriReference, "%20"),
  ),
  format("uri-template", "a URI template", ["/users/{id}", "", "a"], isUriTemplate),
  format(
    "uuid",
    "a UUID",
    [
      "123e4567-e89b-42d3-a456-426614174000",
      "00000000-0000-0000-0000-000000000000",
      "ABCDEF01-2345-4789-ABCD-EF0123456789",
    ],
    (text) => UUID.test(text),
  ),
  format("json-pointer", "a JSON Pointer", ["/items/0", "", "/a"], borrowed("json-pointer")),
  format(
    "relative-json-pointer",
    "a relative JSON Pointer",
    ["1/name", "0", "0#"],
    borrowed("relative-json-pointer"),
  ),
  format("regex", "a regular expression", ["^[a-z]+$", "", "a"], isRegex),
]);
