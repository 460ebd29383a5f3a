import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { me } from "../../session/me";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useDraft, useDraftDialog } from "../../ui/drafts";
import { Choice, Field, Form, type Option, Select } from "../../ui/forms";
import { toast } from "../../ui/Toasts";

type Report = Schemas["ReportRequest"];
type Kind = Report["kind"];

const NOTE_LENGTH = 300;

/** What the page shows that could be reported. */
interface Subjects {
  names?: string[];
  /** The board that those players have won. */
  board?: Pick<Report, "date" | "variant">;
  league?: Pick<Report, "league" | "invite_code">;
}

function kindsOf({ names = [], board, league }: Subjects): Option<Kind>[] {
  const kinds: Option<Kind>[] = [];
  if (board && names.length) kinds.push({ value: "win", label: t`A suspicious win` });
  if (names.length) kinds.push({ value: "name", label: t`A player's name` });
  if (league) kinds.push({ value: "league", label: t`The league's name` });
  return kinds;
}

type DialogProps = Subjects & { draft: string; onClose: () => void };

function ReportDialog({ draft, onClose, ...subjects }: DialogProps) {
  const kept = useDraft(draft);
  // As they were when it opened, though a live board moves on.
  const [{ names = [], board, league }] = useState(subjects);
  const kinds = kindsOf({ names, board, league });
  const [kind, setKind] = useState(
    (kinds.find(({ value }) => value === kept?.kind) ?? kinds[0])?.value ?? "name",
  );
  const [username, setUsername] = useState(
    names.find((name) => names.length === 1 || name === kept?.username) ?? "",
  );
  const players = names.map((name) => ({ value: name, label: name }));

  async function send({ note }: { note?: string }) {
    if (kind !== "league" && !username) throw new Error(t`Choose the player.`);
    const about =
      kind === "league" ? league : { username, date: board?.date, variant: board?.variant };
    await unwrap(api.POST("/api/v1/reports", { body: { kind, note, ...about } }));
    onClose();
    toast(t`Reported. Thank you.`);
  }

  return (
    <Dialog title={t`Report to the staff`} onClose={onClose}>
      <Form action={t`Send the report`} draft={draft} onSubmit={send}>
        {() => (
          <>
            <Choice
              label={t`What is wrong?`}
              name="kind"
              options={kinds}
              value={kind}
              onChange={setKind}
            />
            {kind !== "league" && (
              <Select
                label={t`Player`}
                name="username"
                options={[{ value: "", label: t`Choose a player` }, ...players]}
                value={username}
                onChange={setUsername}
              />
            )}
            <Field
              label={t`Anything to add`}
              name="note"
              defaultValue={kept?.note}
              optional
              maxLength={NOTE_LENGTH}
              hint={t`Only the staff see your report, and that it is yours.`}
            />
          </>
        )}
      </Form>
    </Dialog>
  );
}

/** For players who are logged in, where the page shows something that is not their own. */
export function ReportButton({ names = [], ...rest }: Subjects) {
  const draft = `report.${useLocation().path}`;
  const [isOpen, setOpen] = useDraftDialog(draft);
  const own = me.value?.username;
  const subjects = { ...rest, names: [...new Set(names)].filter((name) => name !== own) };
  if (!own || !kindsOf(subjects).length) return null;
  return (
    <div class="report-button">
      <Button kind="quiet" onClick={() => setOpen(true)}>
        {t({
          message: "Report",
          context: "verb",
          comment: "A button: tell the staff of a suspicious win or a bad name.",
        })}
      </Button>
      {isOpen && <ReportDialog {...subjects} draft={draft} onClose={() => setOpen(false)} />}
    </div>
  );
}
