/** What logging in, signing up and logging out share. */

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { browserSupportsWebAuthn } from "@simplewebauthn/browser";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLocation, useRoute } from "preact-iso";
import { api, type Schemas, unwrap, type Values } from "../../api/client";
import { type Query, useQuery } from "../../api/useQuery";
import { removeDevice } from "../../offline/push";
import { authLink, forgetInvitation, heldInvitation, safeNext } from "../../session/login";
import { me, noteLogout, refreshMe } from "../../session/me";
import { usualVariant } from "../../session/preferences";
import { site } from "../../session/site";
import { Button, LinkButton } from "../../ui/Button";
import { Field, Form } from "../../ui/forms";
import { Await, Loading, Notice } from "../../ui/States";
import { attempt } from "../../ui/Toasts";
import { choosePaceMate } from "../common/boards";
import { ALREADY_LOGGED_IN, allauth, call } from "./allauth";
import { AuthPage, hasNoMail, NameField, OtherWays, type Way } from "./forms";
import { providerErrorText, visitProvider } from "./passwordless";

export async function logOut(): Promise<void> {
  // If this fails, the site learns from the push service that the device is gone.
  await removeDevice().catch(() => {});
  await allauth.logOut();
  await forgetPlayer();
}

/** After a logout or a deletion. Settings, games and the push subscription follow `me`. */
export async function forgetPlayer(): Promise<void> {
  choosePaceMate("");
  await noteLogout();
}

export type LoginOptions = Schemas["Entrance"];

/** Whether this visitor may sign up, and the ways in that this site and this browser share. */
export function useLoginOptions(): Query<LoginOptions> {
  const invitation = heldInvitation();
  const query = useQuery(async () => {
    const options = await unwrap(
      api.GET("/api/v1/entrance", { params: { query: { invitation } } }),
    );
    return { ...options, invitation, passkeys: options.passkeys && browserSupportsWebAuthn() };
  }, [invitation]);
  // A refusal may be from before the invitation was known, or after this player used it up.
  const isCurrent = me.value?.username === null && query.data?.invitation === invitation;
  return isCurrent ? query : { ...query, data: query.data && { ...query.data, refusal: null } };
}

/**
 * Goes on to the page in `?next=` once the form has let the player in. If another tab logs in
 * first, the form does nothing, and `notice` says so.
 */
export function useLoginForm(send: (values: Values) => Promise<{ status: number }>) {
  const { query, route } = useLocation();
  const next = safeNext(query.next);
  const [isWaiting, setWaiting] = useState(false);
  // The admin's pages are the server's.
  const goOn = () => (/^\/admin\b/.test(next) ? location.replace(next) : route(next, true));

  useEffect(() => {
    let isOpen = true;
    // `me` may hold a login that has since ended.
    refreshMe().then(
      ({ username }) => (username && isOpen ? goOn() : setWaiting(true)),
      () => setWaiting(true),
    );
    return () => {
      isOpen = false;
    };
  }, []);

  async function enter(logIn: () => Promise<{ status: number }>, typed = ""): Promise<void> {
    setWaiting(false);
    try {
      const { status } = await logIn();
      const { username } = await refreshMe();
      const isAsTyped = username?.toLowerCase() === typed.trim().toLowerCase();
      if (username && (status === 200 || isAsTyped)) {
        goOn();
        return forgetInvitation();
      }
    } catch (error) {
      setWaiting(true);
      throw error;
    }
    setWaiting(true);
  }

  const submit = (values: Values) => enter(() => send(values), values.username);

  const username = me.value?.username;
  const notice = isWaiting && username && (
    <Notice tone="bad">
      <div class="stack">
        <p>
          <Trans>
            Another tab has logged in as <strong>{username}</strong>, so this form can't be used.
            Continue as that player, or log out first.
          </Trans>
        </p>
        <div class="actions">
          <LinkButton href={next}>{t`Continue`}</LinkButton>
          <Button onClick={() => attempt(logOut)}>{t`Log out`}</Button>
        </div>
      </div>
    </Notice>
  );
  return { next, submit, enter, notice };
}

/** In place of the sign-up form, for someone who may not sign up. */
export function SignupClosed({ refusal, next }: { refusal: string; next: string }) {
  return (
    <AuthPage title={t`Sign up`} lead={t`Shuffles need no account. The daily board does.`}>
      <Notice>{refusal}</Notice>
      <LinkButton kind="primary" large href={`/play/${usualVariant()}`}>
        {t`Play as a guest`}
      </LinkButton>
      <p>
        <Trans>
          Have an account? <a href={authLink("login", next)}>Log in</a>
        </Trans>
      </p>
    </AuthPage>
  );
}

interface Props {
  errors: Values;
  /** What the provider suggests. */
  suggested?: { username?: string; email?: string };
  /** The password's field, or what replaces it. */
  children?: ComponentChildren;
}

export function SignupFields({ errors, suggested, children }: Props) {
  return (
    <>
      <NameField defaultValue={suggested?.username} error={errors.username} />
      {children}
      {!hasNoMail() && (
        <Field
          label={t`Email`}
          name="email"
          type="email"
          autocomplete="email"
          defaultValue={suggested?.email}
          optional
          hint={t`With an email address, you can reset your password.`}
          error={errors.email}
        />
      )}
      {site.value.links.some(({ url }) => url === "/terms") && (
        <p class="soft small">
          {/* A tab of its own keeps what has been typed. */}
          <Trans>
            By signing up you accept this site's{" "}
            <a href="/terms" target="_blank" rel="noopener">
              terms
            </a>
            .
          </Trans>
        </p>
      )}
    </>
  );
}

const ROUTE = "auth/provider/signup";
/** allauth's answer when nobody has just come from the provider. */
const NOT_PENDING = ALREADY_LOGGED_IN;

interface Pending {
  user: { username?: string };
  email: { email: string }[];
}

export function providerWay(options?: LoginOptions): Way | false {
  if (!options?.provider) return false;
  const label = t`Continue with ${{ provider: options.provider }}`;
  return { label, icon: "user", go: () => visitProvider("login") };
}

export function useBackFromProvider(): boolean {
  // Not the location's query, which changes while this page waits for the next one to load.
  const { provider, error } = useRoute().query;
  return Boolean(provider) && !error;
}

export function ProviderError({ options }: { options?: LoginOptions }) {
  const { error } = useRoute().query;
  if (!error || !options?.provider) return null;
  return <Notice tone="bad">{providerErrorText(error, options.provider)}</Notice>;
}

/** Just back from the provider. A player goes straight on, and a newcomer chooses a name. */
export function ProviderSignup() {
  const pending = useQuery(
    () => call<Pending | undefined>("GET", ROUTE, undefined, [NOT_PENDING]),
    [],
    { once: true },
  );
  const { next, submit, notice } = useLoginForm(async (values) => {
    const body = { ...values, invitation: heldInvitation() };
    const reply = await call("POST", ROUTE, body, [NOT_PENDING]);
    if (reply.status === NOT_PENDING) pending.reload();
    return reply;
  });
  const optionsQuery = useLoginOptions();
  const options = optionsQuery.data;
  const provider = options?.provider ?? "";
  if (me.value?.username && !notice) return <Loading label={t`Logging in`} />;
  if (options?.refusal) {
    const refusal = t`No player here uses that ${provider} account. ${{ reason: options.refusal }}`;
    return <SignupClosed refusal={refusal} next={next} />;
  }
  return (
    <Await query={options ? pending : { ...optionsQuery, data: undefined }}>
      {({ data }) => (
        <AuthPage title={t`Choose your name`} lead={t`You will log in with ${provider}.`}>
          {data ? (
            <Form action={t`Sign up`} onSubmit={submit}>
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
              {notice || <Notice>{t`This sign-up has ended. Start it again.`}</Notice>}
              <OtherWays alone ways={[providerWay(options)]} />
            </>
          )}
          <p>
            <Trans>
              Have an account? <a href={authLink("login", next)}>Log in</a> another way, then
              connect {provider} on your account page.
            </Trans>
          </p>
        </AuthPage>
      )}
    </Await>
  );
}
