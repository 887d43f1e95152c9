export { EditToolPage as default } from "@/components/editor/edit-pages";
