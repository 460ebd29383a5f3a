import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { LANGUAGES, type Language } from "../language/choice";
import { language } from "../language/i18n";
import { chooseLanguage } from "../session/language";
import { Button, IconButton } from "./Button";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";
import { attempt } from "./Toasts";

function LanguageDialog({ onClose }: { onClose: () => void }) {
  const choose = (code: Language) =>
    code === language ? onClose() : attempt(() => chooseLanguage(code));
  return (
    <Dialog title={t`Language`} onClose={onClose}>
      <div class="languages">
        {Object.entries(LANGUAGES).map(([code, name]) => (
          <button
            key={code}
            type="button"
            class={code === language ? "button primary" : "button plain"}
            lang={code}
            translate={false}
            aria-current={code === language}
            onClick={() => choose(code as Language)}
          >
            {code === language && <Icon name="check" />}
            {name}
          </button>
        ))}
      </div>
      <p class="soft small">
        {t`Every language but English is model-translated: an AI model wrote it. It can have mistakes.`}
      </p>
    </Dialog>
  );
}

/** A globe, which needs no reading, and the language in use unless the button is round. */
export function LanguageButton({ kind }: { kind?: "quiet" | "round" }) {
  const [isOpen, setOpen] = useState(false);
  const name = LANGUAGES[language as Language];
  return (
    <>
      {kind === "round" ? (
        <IconButton icon="globe" label={t`Language`} onClick={() => setOpen(true)} />
      ) : (
        <Button
          kind={kind}
          icon="globe"
          aria-label={t`Language: ${name}`}
          onClick={() => setOpen(true)}
        >
          {name}
        </Button>
      )}
      {isOpen && <LanguageDialog onClose={() => setOpen(false)} />}
    </>
  );
}
