import { useState } from "preact/hooks";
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
  const { next, submit, notice } = useLoginForm((values) =>
    signUp({ ...values, invitation: heldInvitation() }),
  );
  const options = useLoginOptions().data;
  if (options?.refusal) return <SignupClosed refusal={options.refusal} next={next} />;
  const lead = "Play the daily board, build a streak, and keep your games.";
  return (
    <AuthPage title="Sign up" lead={heldInvitation() ? `You are invited. ${lead}` : lead}>
      <ProviderError options={options} />
      <Form action={byPasskey ? "Make my passkey" : "Sign up"} onSubmit={submit}>
        {(errors) => (
          <>
            <SignupFields errors={errors}>
              {!byPasskey && <NewPasswordField label="Password" error={errors.password} />}
            </SignupFields>
            {byPasskey && (
              <p class="soft">
                A passkey logs you in with the fingerprint, face or PIN that unlocks this device.
              </p>
            )}
            {notice}
          </>
        )}
      </Form>
      <OtherWays
        ways={[
          Boolean(options?.passkeys) && {
            label: byPasskey ? "Use a password instead" : "Use a passkey instead",
            icon: byPasskey ? "lock" : "key",
            go: () => setByPasskey(!byPasskey),
          },
          providerWay(options),
        ]}
      />
      <p>
        Have an account? <a href={authLink("login", next)}>Log in</a>
      </p>
    </AuthPage>
  );
}

export default function SignupPage() {
  return useBackFromProvider() ? <ProviderSignup /> : <Signup />;
}
