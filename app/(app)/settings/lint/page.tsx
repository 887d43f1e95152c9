export { LintSettings as default } from "@/components/settings/lint-settings";
