import { t } from "@lingui/core/macro";
import { browserSupportsWebAuthn } from "@simplewebauthn/browser";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Schemas, Values } from "../../api/client";
import { Form } from "../../ui/forms";
import { Notice } from "../../ui/States";
import { allauth } from "./allauth";
import { CurrentPasswordField, OtherWays } from "./forms";
import { passkeys, visitProvider } from "./passwordless";

/** The player's ways in, and whether they have lately proved who they are. */
export type Access = Schemas["WaysIn"] & { reload: () => void };

interface Props {
  access: Access;
  action: string;
  kind?: "primary" | "danger";
  /** The values hold `password` if the player typed it, and it has then been accepted. */
  onSubmit: (values: Values) => Promise<unknown>;
  children?: (errors: Values) => ComponentChildren;
}

/** A form for a change that could let someone take over the account. Any of the ways in can confirm it. */
export function ConfirmedForm({ access, action, kind, onSubmit, children }: Props) {
  const { ways, confirmed, reload } = access;
  useEffect(reload, []);
  const working = (wanted: string) => ways.find((way) => way.kind === wanted && way.works);
  const provider = working("provider");
  const hasPasskey = Boolean(working("passkey")) && browserSupportsWebAuthn();
  const hasPassword = Boolean(working("password"));
  const mustConfirm = !confirmed || (hasPassword && ways.length === 1);

  async function submit(values: Values) {
    try {
      if (values.password !== undefined) await allauth.confirmPassword(values.password);
      await onSubmit(values);
    } finally {
      // If the five minutes ran out while the form was open, it now asks again.
      reload();
    }
  }

  return (
    <>
      {mustConfirm && !hasPassword ? (
        <Notice>
          {hasPasskey || provider
            ? t`First confirm that it's you.`
            : t`None of your ways to log in can confirm that it's you in this browser. Use another device, or ask whoever runs this site for a password.`}
        </Notice>
      ) : (
        <Form action={action} kind={kind} onSubmit={submit}>
          {(errors) => (
            <>
              {children?.(errors)}
              {mustConfirm && (
                <CurrentPasswordField
                  label={t`Your password`}
                  autofocus={!children}
                  error={errors.password}
                />
              )}
            </>
          )}
        </Form>
      )}
      {mustConfirm && (
        <OtherWays
          alone={!hasPassword}
          ways={[
            hasPasskey && {
              label: t`Confirm with a passkey`,
              icon: "key",
              go: () => passkeys.confirm().then(reload),
            },
            provider !== undefined && {
              label: t`Confirm with ${{ provider: provider.name }}`,
              icon: "user",
              go: () => visitProvider("confirm"),
            },
          ]}
        />
      )}
    </>
  );
}
