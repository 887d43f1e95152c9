import { afterAll, beforeAll, onTestFinished } from "vitest";
import { startTestRegistry, type TestRegistry, type TestRegistryOptions } from "./start.ts";

/** A registry that lasts for one test. */
export async function testRegistry(options?: TestRegistryOptions) {
  const started = await startTestRegistry(options);
  onTestFinished(started.close);
  return started;
}

/** A registry shared by the tests of a file or `describe`. It is filled in before they run. */
export function sharedRegistry(options?: TestRegistryOptions) {
  const shared = {} as TestRegistry;
  beforeAll(async () => void Object.assign(shared, await startTestRegistry(options)));
  afterAll(() => shared.close?.());
  return shared;
}
