import { allauth, type Values } from "../../api/allauth";
import { api, type Schemas, unwrap } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { toast } from "../../ui/Toasts";
import { type Access, ConfirmedForm } from "./ConfirmedForm";
import { CurrentPasswordField, NewPasswordField } from "./PasswordFields";
import { passkeys } from "./passkeys";
import { visitProvider } from "./provider";

interface Props {
  access: Access;
  onClose: () => void;
}

/** Wraps a change so that it ends by closing the dialog and saying so. */
function ending(onClose: () => void, message: string, change: (values: Values) => unknown) {
  return async (values: Values) => {
    await change(values);
    onClose();
    toast(message);
  };
}

export function ChangePassword({ onClose }: Props) {
  return (
    <Dialog title="Change password" onClose={onClose}>
      <p class="soft">This logs you out on your other devices.</p>
      <Form
        action="Save password"
        onSubmit={ending(onClose, "Password changed.", allauth.changePassword)}
      >
        {(errors) => (
          <>
            <CurrentPasswordField
              label="Current password"
              name="current_password"
              autofocus
              error={errors.current_password}
            />
            <NewPasswordField
              label="New password"
              name="new_password"
              error={errors.new_password}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}

export function AddPassword({ access, onClose }: Props) {
  return (
    <Dialog title="Add a password" onClose={onClose}>
      <p class="soft">This logs you out on your other devices.</p>
      <ConfirmedForm
        access={access}
        action="Save password"
        onSubmit={ending(onClose, "Password added.", allauth.changePassword)}
      >
        {(errors) => (
          <NewPasswordField
            label="New password"
            name="new_password"
            autofocus
            error={errors.new_password}
          />
        )}
      </ConfirmedForm>
    </Dialog>
  );
}

export function AddPasskey({ access, onClose }: Props) {
  return (
    <Dialog title="Add a passkey" onClose={onClose}>
      <p class="soft">It logs you in with the fingerprint, face or PIN that unlocks this device.</p>
      <ConfirmedForm
        access={access}
        action="Make my passkey"
        onSubmit={ending(onClose, "Passkey added.", passkeys.add)}
      />
    </Dialog>
  );
}

export function ConnectProvider({ access, onClose, provider }: Props & { provider: string }) {
  return (
    <Dialog title={`Connect ${provider}`} onClose={onClose}>
      <p class="soft">You go to {provider} and come back. From then on it can log you in.</p>
      <ConfirmedForm
        access={access}
        action={`Go to ${provider}`}
        onSubmit={() => visitProvider("connect")}
      />
    </Dialog>
  );
}

export function RemoveWay({ access, onClose, way }: Props & { way: Schemas["WayIn"] }) {
  const params = { path: { way: way.id } };
  const remove = () => unwrap(api.DELETE("/api/v1/me/ways-in/{way}", { params }));
  const title = { password: "your password", passkey: "this passkey", provider: way.name }[
    way.kind
  ];
  return (
    <Dialog title={`Remove ${title}?`} onClose={onClose}>
      <p class="soft">It will no longer let you in, and your other devices are logged out.</p>
      <ConfirmedForm
        access={access}
        action="Remove it"
        kind="danger"
        onSubmit={ending(onClose, "Removed.", remove)}
      />
    </Dialog>
  );
}
