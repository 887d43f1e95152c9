export { ServerSettingsPage as default } from "@/components/server/server-settings-page";
