import { useState } from "preact/hooks";
import { allauth } from "../../api/allauth";
import { heldInvitation } from "../../session/invitation";
import { authLink } from "../../session/links";
import { Form } from "../../ui/Form";
import { Doorway } from "./Doorway";
import { NoEntry } from "./NoEntry";
import { OtherWays } from "./OtherWays";
import { NewPasswordField } from "./PasswordFields";
import {
  ProviderSignup,
  ProviderTrouble,
  providerWay,
  useBackFromProvider,
} from "./ProviderSignup";
import { passkeys } from "./passkeys";
import { SignupFields } from "./SignupFields";
import { useEntrance } from "./useEntrance";
import { useOffer } from "./useOffer";

function Signup() {
  const [byPasskey, setByPasskey] = useState(false);
  const signUp = byPasskey ? passkeys.signUp : allauth.signUp;
  const { next, submit, notice } = useEntrance((values) =>
    signUp({ ...values, invitation: heldInvitation() }),
  );
  const offer = useOffer().data;
  if (offer?.refusal) return <NoEntry refusal={offer.refusal} next={next} />;
  const lead = "Play the daily board, build a streak, and keep your games.";
  return (
    <Doorway title="Sign up" lead={heldInvitation() ? `You are invited. ${lead}` : lead}>
      <ProviderTrouble offer={offer} />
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
          Boolean(offer?.passkeys) && {
            label: byPasskey ? "Use a password instead" : "Use a passkey instead",
            icon: byPasskey ? "lock" : "key",
            go: () => setByPasskey(!byPasskey),
          },
          providerWay(offer),
        ]}
      />
      <p>
        Have an account? <a href={authLink("login", next)}>Log in</a>
      </p>
    </Doorway>
  );
}

export default function SignupPage() {
  return useBackFromProvider() ? <ProviderSignup /> : <Signup />;
}
