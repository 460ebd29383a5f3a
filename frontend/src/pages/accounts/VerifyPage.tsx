import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { FormError } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { recall, remember } from "../../session/storage";
import { LinkButton } from "../../ui/Button";
import { Form } from "../../ui/forms";
import { Await, Notice } from "../../ui/States";
import { allauth } from "./allauth";
import { AuthPage } from "./forms";

/** It waits for a press, since mail scanners open every link and run its scripts. */
function Question({ linkKey, onVerified }: { linkKey: string; onVerified: () => void }) {
  const check = useQuery(() => allauth.checkEmailKey(linkKey), [linkKey], { once: true });
  if (check.error instanceof FormError) return <Notice tone="bad">{check.error.message}</Notice>;
  return (
    <Await query={check}>
      {({
        data: {
          email,
          user: { username },
        },
      }) => (
        <Form
          action={t`Verify this address`}
          onSubmit={() => allauth.verifyEmail(linkKey).then(onVerified)}
        >
          {() => (
            <p>
              <Trans>
                The player{" "}
                <strong>
                  <bdi>{username}</bdi>
                </strong>{" "}
                gave the address <strong>{email}</strong>. Verify it only if that player is you.
              </Trans>
            </p>
          )}
        </Form>
      )}
    </Await>
  );
}

export default function VerifyPage() {
  const { key = "" } = useLocation().query;
  // A link works once, so the device remembers the last that did, for a reload or a second tap.
  const [verified, setVerified] = useState(recall("verified-link"));
  function onVerified() {
    remember("verified-link", key);
    setVerified(key);
  }
  return (
    <AuthPage title={t`Verify your email`} lead={t`Then you can reset a forgotten password.`}>
      {verified === key ? (
        <Notice tone="good">{t`Your email address is verified.`}</Notice>
      ) : (
        <Question linkKey={key} onVerified={onVerified} />
      )}
      <LinkButton href="/account">{t`Go to your account`}</LinkButton>
    </AuthPage>
  );
}
