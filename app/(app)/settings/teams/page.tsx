export { TeamSettings as default } from "@/components/settings/team-settings";
