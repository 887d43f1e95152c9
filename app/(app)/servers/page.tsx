export { ServerListPage as default } from "@/components/server/server-list-page";
