export { WebhookSettings as default } from "@/components/settings/webhook-settings";
