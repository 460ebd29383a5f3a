import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "../../ui/Icon";
import "./Rows.css";

export function Rows({ children }: { children: ComponentChildren }) {
  return <ul class="rows">{children}</ul>;
}

interface RowProps {
  href?: string;
  icon?: IconName;
  title: string;
  note?: string;
  /** What stands at the end of the row. */
  children?: ComponentChildren;
}

export function Row({ href, icon, title, note, children }: RowProps) {
  const content = (
    <>
      {icon && (
        <span class="rows-icon">
          <Icon name={icon} />
        </span>
      )}
      <span class="rows-text">
        <strong>{title}</strong> <span class="soft small">{note}</span>
      </span>
      {children}
    </>
  );
  return (
    <li>
      {href ? (
        <a href={href}>
          {content}
          <Icon name="next" />
        </a>
      ) : (
        <div>{content}</div>
      )}
    </li>
  );
}
