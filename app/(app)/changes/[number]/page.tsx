export { ChangePage as default } from "@/components/review/change-page";
