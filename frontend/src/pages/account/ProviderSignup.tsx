import { useRoute } from "preact-iso";
import { ALREADY_LOGGED_IN, call } from "../../api/allauth";
import { useQuery } from "../../api/useQuery";
import { heldInvitation } from "../../session/invitation";
import { authLink } from "../../session/links";
import { me } from "../../session/me";
import { Await } from "../../ui/Await";
import { Form } from "../../ui/Form";
import { Loading, Notice } from "../../ui/States";
import { Doorway } from "./Doorway";
import { NoEntry } from "./NoEntry";
import { OtherWays, type Way } from "./OtherWays";
import { providerTrouble, visitProvider } from "./provider";
import { SignupFields } from "./SignupFields";
import { useEntrance } from "./useEntrance";
import { type Offer, useOffer } from "./useOffer";

const ROUTE = "auth/provider/signup";
/** allauth's answer when nobody has just come from the provider. */
const NOT_PENDING = ALREADY_LOGGED_IN;

interface Pending {
  user: { username?: string };
  email: { email: string }[];
}

export function providerWay(offer?: Offer): Way | false {
  if (!offer?.provider) return false;
  const label = `Continue with ${offer.provider}`;
  return { label, icon: "user", go: () => visitProvider("login") };
}

export function useBackFromProvider(): boolean {
  // Not the location's query, which changes while this page waits for the next one to load.
  const { provider, error } = useRoute().query;
  return Boolean(provider) && !error;
}

export function ProviderTrouble({ offer }: { offer?: Offer }) {
  const { error } = useRoute().query;
  if (!error || !offer?.provider) return null;
  return <Notice tone="bad">{providerTrouble(error, offer.provider)}</Notice>;
}

/** Just back from the provider. A player goes straight on, and a newcomer chooses a name. */
export function ProviderSignup() {
  const pending = useQuery(
    () => call<Pending | undefined>("GET", ROUTE, undefined, [NOT_PENDING]),
    [],
    { once: true },
  );
  const { next, submit, notice } = useEntrance(async (values) => {
    const body = { ...values, invitation: heldInvitation() };
    const reply = await call("POST", ROUTE, body, [NOT_PENDING]);
    if (reply.status === NOT_PENDING) pending.reload();
    return reply;
  });
  const offered = useOffer();
  const offer = offered.data;
  if (me.value?.username && !notice) return <Loading label="Logging in" />;
  if (offer?.refusal) {
    const refusal = `No player here uses that ${offer.provider} account. ${offer.refusal}`;
    return <NoEntry refusal={refusal} next={next} />;
  }
  return (
    <Await query={offer ? pending : { ...offered, data: undefined }}>
      {({ data }) => (
        <Doorway title="Choose your name" lead={`You will log in with ${offer?.provider}.`}>
          {data ? (
            <Form action="Sign up" onSubmit={submit}>
              {(errors) => (
                <>
                  <SignupFields
                    errors={errors}
                    suggested={{ ...data.user, email: data.email[0]?.email }}
                  />
                  {notice}
                </>
              )}
            </Form>
          ) : (
            <>
              {notice || <Notice>This sign-up has ended. Start it again.</Notice>}
              <OtherWays alone ways={[providerWay(offer)]} />
            </>
          )}
          <p>
            Have an account? <a href={authLink("login", next)}>Log in</a> another way, then connect{" "}
            {offer?.provider} on your account page.
          </p>
        </Doorway>
      )}
    </Await>
  );
}
