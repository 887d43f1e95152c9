import type { IncomingHttpHeaders } from "node:http";
import type { Logger } from "pino";
import type { Settings } from "./config/settings.ts";
import type { Reply } from "./http/reply.ts";
import type { Caller } from "./identity/caller.ts";
import type { Catalogue } from "./manifest/catalogue.ts";
import type { Mailbox } from "./state/mailbox.ts";
import type { PolicyStep } from "./steps/policy.ts";
import type { Recorder } from "./steps/record.ts";
import type { Upstreams } from "./upstream/upstreams.ts";

/** What lives as long as the gateway. */
export interface Services {
  settings: Settings;
  log: Logger;
  catalogue: Catalogue;
  upstreams: Upstreams;
  policy: PolicyStep;
  mailbox: Mailbox;
  recorder: Recorder;
}

/** One HTTP request from a known caller. */
export interface Visit {
  caller: Caller;
  headers: IncomingHttpHeaders;
  reply: Reply;
}
