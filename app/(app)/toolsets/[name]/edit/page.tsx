export { ToolsetEditPage as default } from "@/components/toolsets/toolset-edit-page";
