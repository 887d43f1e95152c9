export { DriftPage as default } from "@/components/drift/drift-page";
