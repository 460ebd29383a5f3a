import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Look {
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: IconName;
  large?: boolean;
  children: ComponentChildren;
}

type NativeProps = Pick<
  ButtonHTMLAttributes<HTMLButtonElement>,
  "onClick" | "disabled" | "autofocus" | "title" | "type" | "aria-label" | "aria-pressed"
>;

function classes(kind = "plain", large = false): string {
  // Not translated: class names.
  return `button ${kind}${large ? " large" : ""}`;
}

/** A `busy` button ignores presses but, unlike a disabled one, keeps the keyboard's focus. */
export function Button(props: Look & NativeProps & { busy?: boolean }) {
  const { kind, icon, large, busy, children, onClick, ...native } = props;
  return (
    <button
      type="button"
      class={classes(kind, large)}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...native}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function LinkButton(props: Look & { href: string }) {
  const { kind, icon, large, children, ...link } = props;
  return (
    <a class={classes(kind, large)} {...link}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}

export function IconButton(
  props: NativeProps & Pick<Look, "kind"> & { icon: IconName; label: string },
) {
  const { icon, label, kind = "quiet", ...native } = props;
  return (
    <button
      type="button"
      class={`button ${kind} round`}
      aria-label={label}
      title={label}
      {...native}
    >
      <Icon name={icon} />
    </button>
  );
}
