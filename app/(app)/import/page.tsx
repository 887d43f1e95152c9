export { ImportPage as default } from "@/components/import/import-page";
