export { InvitePage as default } from "@/components/access/invite-page";
