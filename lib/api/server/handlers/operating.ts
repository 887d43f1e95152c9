import { defineService, type Registry } from "../../../registry/context.ts";
import { Refusal, unavailable } from "../../../registry/errors.ts";
import * as operating from "../../operations/operating.ts";
import { handle, handleRaw } from "../handler.ts";
import { metricsOf } from "../metrics.ts";
import { createOpenApiDocument } from "../openapi.ts";

const openApiOf = defineService(createOpenApiDocument);

function assertServing({ closing, db }: Registry): void {
  if (closing.aborted) throw new Refusal(503, "shutting-down", "This replica is shutting down.");
  if (db.hasFailed()) {
    throw new Refusal(
      503,
      "database-stopped",
      "The embedded database has stopped. The log says why. Mend that, then restart.",
    );
  }
}

export const operatingHandlers = [
  handle(operating.getHealth, assertServing),

  handle(operating.getReadiness, async (registry) => {
    assertServing(registry);
    if (!registry.db.hearsReplicas()) {
      throw unavailable("This replica has lost the database's notifications, and is reconnecting.");
    }
    await registry.db.client.$executeRaw`SELECT 1`;
  }),

  handle(operating.getOpenApi, openApiOf),

  handleRaw(operating.getMetrics, (registry, _actor, _input, { reply }) => {
    const { metrics } = metricsOf(registry);
    reply.type(metrics.contentType);
    return metrics.metrics();
  }),
];
