/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // "npm run typecheck" does this for the whole project.
  typescript: { ignoreBuildErrors: true },
  // Next.js would otherwise write an AGENTS.md here, and look online for newer versions of itself.
  agentRules: false,
  experimental: { agentUpgrade: false },
  images: { unoptimized: true },
  turbopack: { root: import.meta.dirname },
};
