export { TokenSettings as default } from "@/components/settings/token-settings";
