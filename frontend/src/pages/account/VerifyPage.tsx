import { useLocation } from "preact-iso";
import { allauth } from "../../api/allauth";
import { useQuery } from "../../api/useQuery";
import { LinkButton } from "../../ui/Button";
import { Loading, messageOf, Notice } from "../../ui/States";
import { Doorway } from "./Doorway";

export default function VerifyPage() {
  const { key = "" } = useLocation().query;
  const { data: verified, error } = useQuery(
    () => allauth.verifyEmail(key).then(() => true),
    [key],
    { once: true },
  );
  return (
    <Doorway title="Verify your email" lead="So that you can always get back in.">
      {!verified && !error && <Loading label="Checking your link" />}
      {verified && <Notice tone="good">Your email address is verified.</Notice>}
      {error ? <Notice tone="bad">{messageOf(error)}</Notice> : null}
      <LinkButton href="/account">Go to your account</LinkButton>
    </Doorway>
  );
}
