import type { ComponentChildren } from "preact";
import { Icon } from "../../ui/Icon";
import "./Disclosure.css";

export function Disclosure({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <details>
      <summary>
        {title}
        <Icon name="plus" />
      </summary>
      <div class="soft">{children}</div>
    </details>
  );
}
