export { ToolsetListPage as default } from "@/components/toolsets/toolset-list-page";
