export { ServerPage as default } from "@/components/server/server-page";
