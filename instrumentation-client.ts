import { config } from "zod/v4/core";

// Zod probes for `eval` when a schema is declared, which the pages' CSP would report as a violation.
config({ jitless: true });
