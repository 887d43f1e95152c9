export { InboxPage as default } from "@/components/review/inbox-page";
