export { AccountSettings as default } from "@/components/settings/account-settings";
