// Every feature of the built registry, through the API, the pages and the command line. The small
// registry holds one server of 12 tools. The large one holds 10,197 tools in 101 servers, and what
// acts on a whole server acts on one of 927 tools.
import { reportBySize, type Timings } from "./harness.ts";
import { DATABASE } from "./registry/process.ts";
import { tourApi } from "./tours/api.ts";
import { tourCommands } from "./tours/commands.ts";
import { tourPages } from "./tours/pages.ts";
import { type Site, startSite } from "./tours/site.ts";
import { largeWorkload, smallWorkload } from "./workloads.ts";

const LARGE_COPIES = 10;
const TOURS: Record<string, (site: Site) => Promise<Timings>> = {
  "The API": tourApi,
  Pages: tourPages,
  "Commands with a registry": tourCommands,
};

const small = await startSite(smallWorkload(), 0);
const large = await startSite(largeWorkload(), LARGE_COPIES);
for (const [title, tour] of Object.entries(TOURS))
  reportBySize(`${title}, on ${DATABASE}`, await tour(small), await tour(large));
await Promise.all([small.registry.stop(), large.registry.stop()]);
