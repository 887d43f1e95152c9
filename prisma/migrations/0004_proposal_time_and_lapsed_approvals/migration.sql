-- AlterTable
ALTER TABLE "ChangeRequest" ADD COLUMN     "proposedAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "Review" ADD COLUMN     "outdatedBy" TEXT;

-- CreateIndex
CREATE INDEX "ChangeItem_key_idx" ON "ChangeItem"("key");

-- CreateIndex
CREATE INDEX "ChangeItem_manifest_change_idx" ON "ChangeItem"("manifest", "change");
