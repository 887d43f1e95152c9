export { NewToolPage as default } from "@/components/editor/start/new-tool-page";
