import manifest from "../../../package.json" with { type: "json" };

/** 2026-07-28 is stateless and "modern". The 2025 revisions begin with a handshake: "legacy". */
export type Era = "modern" | "legacy";

export const MODERN_VERSION = "2026-07-28";
export const NEWEST_LEGACY_VERSION = "2025-11-25";
export const LEGACY_VERSIONS = [NEWEST_LEGACY_VERSION, "2025-06-18", "2025-03-26"];

export const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
export const CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities";
export const CLIENT_INFO_KEY = "io.modelcontextprotocol/clientInfo";
export const SERVER_INFO_KEY = "io.modelcontextprotocol/serverInfo";

export const GATEWAY_INFO = { name: "toolcharter-gateway", version: manifest.version };
