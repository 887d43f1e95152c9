export { TypePage as default } from "@/components/types/type-page";
