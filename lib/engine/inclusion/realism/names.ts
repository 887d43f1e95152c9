import { stemOf, wordsOf } from "../../text/words.ts";

function tableOf<Value>(rows: [words: string, value: Value][]): ReadonlyMap<string, Value> {
  return new Map(
    rows.flatMap(([words, value]) => words.split(" ").map((word) => [stemOf(word), value])),
  );
}

const TEXTS = tableOf([
  ["email mail cc bcc recipient", "user@example.com"],
  ["url uri link href endpoint website webhook", "https://example.com/page"],
  ["host hostname domain", "example.com"],
  ["ip", "192.0.2.1"],
  ["phone mobile", "+12025550123"],
  ["date day deadline due start end", "2025-01-31"],
  ["at time timestamp since until before after", "2025-01-31T09:30:00Z"],
  ["timezone tz", "Europe/Paris"],
  ["currency", "USD"],
  ["country", "US"],
  ["city location destination", "Paris"],
  ["address street", "1 Main Street"],
  ["zip zipcode postcode postal", "10001"],
  ["language lang locale", "en"],
  ["region", "us-east-1"],
  ["iban", "DE89370400440532013000"],
  ["amount price", "25.00"],
  ["path file filename", "docs/report.md"],
  ["directory dir folder", "docs"],
  ["branch ref base", "main"],
  ["sha commit hash", "9fceb02"],
  ["version", "1.2.0"],
  ["owner org organization company team", "acme"],
  ["repo repository project", "website"],
  ["user username login assignee author approver", "example-user"],
  ["query q search keyword term", "quarterly report"],
  ["sql", "SELECT 1"],
  ["title subject summary", "Quarterly report"],
  ["name", "Example"],
  ["description body text message content comment note memo", "Please take a look."],
  ["reason justification", "Requested by the customer"],
  ["label tag", "urgent"],
  ["status state", "open"],
  ["color colour", "#336699"],
  ["cursor token key", "abc123"],
  ["account", "acct_123"],
  ["code sku reference", "ABC-123"],
  ["type kind category mode", "standard"],
  ["uuid", "123e4567-e89b-42d3-a456-426614174000"],
]);

const NUMBERS = tableOf([
  ["limit size count max results top depth length", 10],
  ["offset skip index", 0],
  ["page quantity qty version priority", 1],
  ["amount price total cost balance cents", 100],
  ["timeout seconds duration age days minutes", 30],
  ["ms milliseconds", 5000],
  ["id number", 42],
  ["port", 8080],
  ["year", 2025],
  ["percent percentage", 50],
  ["temperature threshold ratio score", 0.5],
  ["latitude lat", 48.86],
  ["longitude lon lng", 2.35],
  ["width height", 800],
]);

/** The last word of a name says what it holds: `customer_email` is an email. */
function lookUp<Value>(table: ReadonlyMap<string, Value>, words: string[]): Value | undefined {
  return table.get(stemOf(words.at(-1) ?? ""));
}

/** Text that a field of this name might hold. */
export function textFor(name: string): string {
  const words = wordsOf(name);
  if (/^ids?$/.test(words.at(-1) ?? "")) return `${words.at(-2) ?? "id"}_123`;
  return lookUp(TEXTS, words) ?? "example";
}

/** A number that a field of this name might hold. */
export function numberFor(name: string): number {
  return lookUp(NUMBERS, wordsOf(name)) ?? 1;
}
