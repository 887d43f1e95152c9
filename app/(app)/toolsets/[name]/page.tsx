export { ToolsetPage as default } from "@/components/toolsets/toolset-page";
