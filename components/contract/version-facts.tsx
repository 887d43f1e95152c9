import Link from "next/link";
import type { ReactNode } from "react";
import { paths, withQuery } from "@/components/shell/paths";
import { CopyButton } from "@/components/ui/code-block";
import { Fact } from "@/components/ui/facts";
import { Revealed } from "@/components/ui/plain-text";
import { Time } from "@/components/ui/time";
import type { VersionSummary } from "@/lib/api/operations/registry-shapes";

export function Digest({ digest }: { digest: string }): ReactNode {
  return (
    <span
      className="-my-1 inline-flex items-center gap-1 font-mono text-faint text-xs"
      title={digest}
    >
      {digest.replace("sha256:", "").slice(0, 12)}
      <CopyButton text={digest} label="Copy the digest" />
    </span>
  );
}

export function VersionFacts({
  version: { version, digest, changeRequest, author, publishedAt, pins },
}: {
  version: VersionSummary;
}): ReactNode {
  return (
    <>
      <Fact label="Version">
        <span className="flex items-center gap-2 tabular-nums">
          {version} <Digest digest={digest} />
        </span>
      </Fact>
      <Fact label="Published">
        <span>
          <Time at={publishedAt} /> in{" "}
          <Link href={paths.change(changeRequest)} prefetch={false} className="link">
            #{changeRequest}
          </Link>
        </span>
        <span className="text-muted">
          <Revealed>{`written by ${author.name}`}</Revealed>
        </span>
      </Fact>
      {pins.length > 0 && (
        <Fact label="Shared types used">
          {pins.map((pin) => (
            <Link
              key={pin.type}
              href={withQuery(paths.type(pin.type), { version: pin.version })}
              prefetch={false}
              className="py-0.5 hover:underline"
            >
              <Revealed>{pin.type}</Revealed>{" "}
              <span className="text-faint tabular-nums">{pin.version}</span>
            </Link>
          ))}
        </Fact>
      )}
    </>
  );
}
