import { useLocation } from "preact-iso";
import { allauth } from "../../api/allauth";
import { ApiError } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { recall, remember } from "../../session/storage";
import { Button, LinkButton } from "../../ui/Button";
import { Loading, messageOf, Notice } from "../../ui/States";
import { Doorway } from "./Doorway";

/** A link works once, so the device remembers the last that did, for a reload or a second tap. */
async function verify(key: string): Promise<true> {
  if (recall("verified-link") !== key) await allauth.verifyEmail(key);
  remember("verified-link", key);
  return true;
}

export default function VerifyPage() {
  const { key = "" } = useLocation().query;
  const { data: verified, error, reload } = useQuery(() => verify(key), [key], { once: true });
  return (
    <Doorway title="Verify your email" lead="So that you can always get back in.">
      {!verified && !error && <Loading label="Checking your link" />}
      {verified && <Notice tone="good">Your email address is verified.</Notice>}
      {error ? <Notice tone="bad">{messageOf(error)}</Notice> : null}
      {error instanceof ApiError && <Button onClick={reload}>Try again</Button>}
      <LinkButton href="/account">Go to your account</LinkButton>
    </Doorway>
  );
}
