export { ServedAtPage as default } from "@/components/releases/served-at-page";
