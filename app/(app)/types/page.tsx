export { TypeListPage as default } from "@/components/types/type-list-page";
