export { ChangeListPage as default } from "@/components/review/change-list-page";
