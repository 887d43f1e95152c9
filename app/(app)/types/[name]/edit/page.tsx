export { EditTypePage as default } from "@/components/editor/edit-pages";
