import { wordSet } from "../text/words.ts";

export type Effect = "read" | "write";

/** Verbs that are seldom nouns in a tool's name, and so say what it does wherever they stand. */
const PLAIN_READS = wordSet(`
  get list search find fetch read describe show retrieve lookup inspect browse`);
const DESTRUCTIVE = wordSet(`
  delete remove destroy drop purge erase wipe truncate terminate kill uninstall`);
const PLAIN_WRITES = new Set([
  ...DESTRUCTIVE,
  ...wordSet(`
    create add update edit modify write insert upsert append replace rename send set put patch
    revoke cancel reset submit upload publish approve reject assign unassign enable disable pay`),
]);

/** Verbs that count only where a verb is expected: first in a name, or as a flag's value. */
const OTHER_READS = wordSet(`
  view query count check preview download export compare validate verify peek scan select`);
const OTHER_WRITES = wordSet(`
  post refund charge transfer deposit withdraw book place buy sell purchase order issue invite move
  copy clone merge close reopen archive unarchive restore start stop restart pause resume suspend
  activate deactivate deploy rollback scale install import save store register subscribe
  unsubscribe grant lock unlock block unblock ban mark clear push commit reply forward notify
  schedule reschedule trigger retry rerun provision attach detach link unlink make change undo drain
  cordon uncordon void capture freeze unfreeze reboot shutdown rotate flush complete resolve`);
const NEUTRAL = wordSet(`
  run execute exec invoke call do perform process handle manage apply generate build compile convert
  calculate compute analyze analyse summarize summarise translate render format parse extract open
  navigate click type press hover drag fill scroll wait test sync load explain recommend suggest
  estimate evaluate classify detect transcribe geocode crawl scrape ask ping launch boot connect
  disconnect authenticate login logout sign encrypt decrypt encode decode resize compress split join
  sort filter rank score track monitor watch record log report request accept decline confirm
  dismiss share star unstar follow unfollow fork rebase revert checkout take go switch use look
  configure initialize init prepare plan draft compose print play capture redeem renew reserve
  reorder promote demote protect unprotect reindex rerank refresh migrate backup screenshot
  quote price forecast predict identify locate discover explore visualize simulate toggle
  populate optimize unmerge ban unban leave give review adjust allocate raise file email text
  tag label pin unpin mute escalate enroll reassign ship dispatch deliver settle reconcile resend
  increment decrement expire match lint clean cleanup force interact observe act end echo roll
  diff assert research snapshot del pop transform enrich shuffle sample collect gather exists
  prune consume recover crosspost kick expand collapse hide reveal bind mount pull stream emit
  acknowledge ack snooze react vote rate claim redact retire repair crop trim paste
  cut highlight annotate mirror seed inject ingest poll listen measure diagnose debug
  upgrade downgrade extend finish abort discard trash favorite bookmark
  solve answer speak say tap swipe introspect enumerate obtain provide tell pick choose allow deny
  duplicate replicate simplify normalize finalize authorize categorize organize prioritize tokenize`);

const OFTEN_NOUNS = wordSet(`
  order issue post book deploy schedule commit link import merge block store trigger transfer refund
  charge purchase deposit file email text tag label record log report request review plan draft
  monitor filter query backup snapshot screenshot stream poll claim bookmark`);

export function isVerb(word: string): boolean {
  return isListed(word) || isListed(word.replace(/^(?:un|re)/, ""));
}

function isListed(word: string): boolean {
  return effectOfVerb(word) !== undefined || NEUTRAL.has(word);
}

export function effectOfVerb(word: string): Effect | undefined {
  if (PLAIN_READS.has(word) || OTHER_READS.has(word)) return "read";
  return PLAIN_WRITES.has(word) || OTHER_WRITES.has(word) ? "write" : undefined;
}

export function isPlainVerb(word: string): boolean {
  return PLAIN_READS.has(word) || PLAIN_WRITES.has(word);
}

export function isDestructive(verb: string): boolean {
  return DESTRUCTIVE.has(verb);
}

/** The verb that says what a name does. Names such as `github_issue_create` put it anywhere. */
export function verbIn(words: readonly string[]): string | undefined {
  const [first = ""] = words;
  if (isPlainVerb(first)) return first;
  const plain = words.filter(isPlainVerb);
  // In `order_list` the first word is a noun, but in `validate_update` it is the verb.
  const leads = isVerb(first) && !OFTEN_NOUNS.has(first);
  if (leads || plain.length === 0) return isVerb(first) ? first : undefined;
  return new Set(plain.map(effectOfVerb)).size === 1 ? plain[0] : undefined;
}

/** The word of a name that also opens the description, as in `slack_post_message`: "Posts a…". */
export function verbOpening(description: string, words: readonly string[]): string | undefined {
  const opening = /^\s*([a-z]+) (?:an?|the|one|all|new) /i.exec(description)?.[1]?.toLowerCase();
  return words.find((word) => word === opening || `${word}s` === opening);
}
