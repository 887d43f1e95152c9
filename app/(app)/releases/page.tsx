export { ReleaseListPage as default } from "@/components/releases/release-list-page";
