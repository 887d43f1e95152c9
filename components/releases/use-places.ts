import { useOperation } from "@/components/api/use-operation";
import { listServers } from "@/lib/api/operations/catalogue";
import { getSettings } from "@/lib/api/operations/settings";
import { listToolsets } from "@/lib/api/operations/toolsets";

export function useManifestNames(): string[] {
  const servers = useOperation(listServers, {}).data?.servers ?? [];
  const toolsets = useOperation(listToolsets, {}).data?.toolsets ?? [];
  return [...servers, ...toolsets].map(({ name }) => name);
}

export function useEnvironments(): string[] {
  return useOperation(getSettings, {}).data?.environments ?? ["production"];
}
