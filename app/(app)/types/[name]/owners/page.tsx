export { TypeOwnersPage as default } from "@/components/types/type-owners-page";
