export { RegistrySettings as default } from "@/components/settings/registry-settings";
