import { useState } from "preact/hooks";
import { FormError, type Values } from "../../api/allauth";
import { ApiError, api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { refreshMe } from "../../session/me";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { isolate } from "../../ui/format";
import { toast } from "../../ui/Toasts";
import { localDay } from "../common/dates";
import { NameField } from "./NameField";

export function NameSection() {
  const [open, setOpen] = useState(false);
  const { data: own } = useQuery(() => unwrap(api.GET("/api/v1/me/name")), []);
  async function rename({ username = "" }: Values) {
    const saved = await unwrap(api.PUT("/api/v1/me/name", { body: { username } })).catch(
      (error) => {
        if (!(error instanceof ApiError && error.status === 400)) throw error;
        throw new FormError({ username: error.message.replace(/^username: /, "") });
      },
    );
    await refreshMe();
    setOpen(false);
    toast(`Your name is ${isolate(saved.username)}.`);
  }
  return (
    <section class="panel stack">
      <h2>Name</h2>
      <p class="soft">
        {own?.may_change_at
          ? `You can change it again on ${localDay(own.may_change_at)}.`
          : "You can change it once in 30 days. Your results and leagues stay yours."}
      </p>
      {!own?.may_change_at && (
        <div class="row">
          <Button icon="user" onClick={() => setOpen(true)}>
            Change name
          </Button>
        </div>
      )}
      {open && (
        <Dialog title="Change your name" onClose={() => setOpen(false)}>
          <p class="soft">
            You will log in with the new name. For 30 days you can't change it again, and nobody
            else can take the old one.
          </p>
          <Form action="Save name" onSubmit={rename}>
            {(errors) => (
              <NameField autofocus defaultValue={own?.username} error={errors.username} />
            )}
          </Form>
        </Dialog>
      )}
    </section>
  );
}
