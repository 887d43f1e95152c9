export { DuplicatesPage as default } from "@/components/types/duplicates-page";
