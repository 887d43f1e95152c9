export { MemberSettings as default } from "@/components/settings/member-settings";
