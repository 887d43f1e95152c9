import type { Settings } from "../config/settings.ts";
import { Upstream } from "./upstream.ts";

/** The servers behind one gateway: those configured by name, and one for all the others. */
export class Upstreams {
  private readonly named: Map<string, Upstream>;
  private readonly fallback?: Upstream;

  constructor({ upstream, upstreams, limits: { resultBytes } }: Settings) {
    this.fallback = upstream && new Upstream(upstream, resultBytes);
    this.named = new Map(
      Object.entries(upstreams).map(([name, settings]) => [
        name,
        new Upstream(settings, resultBytes),
      ]),
    );
  }

  find(server: string): Upstream | undefined {
    return this.named.get(server) ?? this.fallback;
  }

  all(): Upstream[] {
    return [...this.named.values(), ...(this.fallback ? [this.fallback] : [])];
  }
}
