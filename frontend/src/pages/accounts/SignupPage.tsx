import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useRef, useState } from "preact/hooks";
import { FormError, isTemporary, type Values } from "../../api/client";
import { authLink, heldInvitation } from "../../session/login";
import { Form } from "../../ui/forms";
import { allauth } from "./allauth";
import { AuthPage, NewPasswordField, OtherWays } from "./forms";
import {
  ProviderError,
  ProviderSignup,
  providerWay,
  SignupClosed,
  SignupFields,
  useBackFromProvider,
  useLoginForm,
  useLoginOptions,
} from "./login";
import { passkeys } from "./passwordless";

function Signup() {
  const [byPasskey, setByPasskey] = useState(false);
  const signUp = byPasskey ? passkeys.signUp : allauth.signUp;
  /** Names that were sent and got no answer. Such a try may have made the account. */
  const unanswered = useRef(new Set<string | undefined>()).current;
  async function send(values: Values) {
    const { username, password } = values;
    try {
      return await signUp({ ...values, invitation: heldInvitation() });
    } catch (error) {
      if (!(error instanceof FormError) && isTemporary(error)) unanswered.add(username);
      else if (username && password && unanswered.has(username)) {
        return allauth.logIn({ username, password }).catch(() => Promise.reject(error));
      }
      throw error;
    }
  }
  const { next, submit, notice } = useLoginForm(send);
  const options = useLoginOptions().data;
  if (options?.refusal) return <SignupClosed refusal={options.refusal} next={next} />;
  const lead = t`Play the daily board, build a streak, and keep your games.`;
  return (
    <AuthPage
      title={t`Sign up`}
      lead={
        heldInvitation()
          ? t`You are invited. Play the daily board, build a streak, and keep your games.`
          : lead
      }
    >
      <ProviderError options={options} />
      <Form action={byPasskey ? t`Make my passkey` : t`Sign up`} onSubmit={submit}>
        {(errors) => (
          <>
            <SignupFields errors={errors}>
              {!byPasskey && <NewPasswordField label={t`Password`} error={errors.password} />}
            </SignupFields>
            {byPasskey && (
              <p class="soft">
                {t`A passkey logs you in with the fingerprint, face or PIN that unlocks this device.`}
              </p>
            )}
            {notice}
          </>
        )}
      </Form>
      <OtherWays
        ways={[
          Boolean(options?.passkeys) && {
            label: byPasskey ? t`Use a password instead` : t`Use a passkey instead`,
            icon: byPasskey ? "lock" : "key",
            go: () => setByPasskey(!byPasskey),
          },
          providerWay(options),
        ]}
      />
      <p>
        <Trans>
          Have an account? <a href={authLink("login", next)}>Log in</a>
        </Trans>
      </p>
    </AuthPage>
  );
}

export default function SignupPage() {
  return useBackFromProvider() ? <ProviderSignup /> : <Signup />;
}
