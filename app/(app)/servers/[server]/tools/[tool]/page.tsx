export { ToolPage as default } from "@/components/tool/tool-page";
