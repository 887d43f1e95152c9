import { validate, validateValue, verify, verifyType } from "./jobs/verify";

/**
 * What the worker can do. Each entry loads its code and returns the job, so that the keystroke path
 * carries nothing but the validator.
 */
export const JOBS = {
  verify: async () => verify,
  verifyType: async () => verifyType,
  validate: async () => validate,
  validateValue: async () => validateValue,
  simulate: async () => (await import("./jobs/simulate")).simulate,
  needsConfirmation: async () => (await import("./jobs/simulate")).needsConfirmation,
  lint: async () => (await import("./jobs/lint")).lint,
  diff: async () => (await import("./jobs/diff")).diff,
  diffType: async () => (await import("./jobs/diff")).diffType,
  generate: async () => (await import("./jobs/generate")).generate,
  exportAll: async () => (await import("./jobs/export")).exportAll,
  readDefinition: async () => (await import("./jobs/start")).readDefinition,
  learnFromSamples: async () => (await import("@/lib/engine/design/from-samples")).learnFromSamples,
};

export type JobName = keyof typeof JOBS;
type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type JobInput<Name extends JobName> = Parameters<Job<Name>>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<Job<Name>>>;
