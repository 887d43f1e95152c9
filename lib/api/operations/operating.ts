import { z } from "zod";
import { defineOperation } from "./define.ts";
import { done, jsonDocument, noInput } from "./fields.ts";

const tag = "Operating";

export const getHealth = defineOperation({
  method: "GET",
  path: "/api/health",
  tag,
  summary: "See whether this replica can serve",
  description: "It stays 200 while PostgreSQL is away, since manifests are served from memory.",
  permission: "public",
  input: noInput,
  output: done,
  errors: { 503: "It is shutting down, or its embedded database has stopped." },
});

export const getReadiness = defineOperation({
  method: "GET",
  path: "/api/health/ready",
  tag,
  summary: "See whether this replica can also reach its database",
  permission: "public",
  input: noInput,
  output: done,
  errors: { 503: "It is shutting down, or the database does not answer or notify it." },
});

export const getOpenApi = defineOperation({
  method: "GET",
  path: "/api/v1/openapi.json",
  tag,
  summary: "Describe this API",
  permission: "public",
  input: noInput,
  output: jsonDocument<object>("An OpenAPI 3.1 document."),
});

export const getMetrics = defineOperation({
  method: "GET",
  path: "/api/v1/metrics",
  tag,
  summary: "Read this replica's metrics, in Prometheus's text format",
  permission: "registry:read",
  input: noInput,
  output: z.file().mime(["text/plain"]),
});
