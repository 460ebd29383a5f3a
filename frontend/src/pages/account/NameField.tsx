import { useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";

interface NameFieldProps {
  defaultValue?: string;
  autofocus?: boolean;
  error?: string;
}

/** A name cannot hold spaces, so one that is typed with them is offered with underscores. */
export function NameField(props: NameFieldProps) {
  const box = useRef<HTMLDivElement>(null);
  const [offer, setOffer] = useState("");
  const input = () => box.current?.querySelector("input");
  function look() {
    const words = input()?.value.trim().split(/\s+/) ?? [];
    setOffer(words.length > 1 ? words.join("_") : "");
  }
  function accept() {
    const field = input();
    if (field) field.value = offer;
    field?.focus();
    setOffer("");
  }
  return (
    <div class="stack" ref={box} onInput={look}>
      <Field
        label="Username"
        name="username"
        autocomplete="username"
        hint={
          offer
            ? "A name can't hold spaces."
            : "Shown on leaderboards. Letters, digits and .\u00a0_\u00a0-"
        }
        {...props}
      />
      {offer && (
        <Button onClick={accept}>
          <span>
            Use <bdi>{offer}</bdi>
          </span>
        </Button>
      )}
    </div>
  );
}
