import type { ComponentChildren } from "preact";
import { isolate } from "./format";
import { useTitle } from "./useTitle";
import "./PageHead.css";

interface PageHeadProps {
  title: string;
  eyebrow?: string;
  /** Controls that belong to the whole page. */
  children?: ComponentChildren;
}

/** A page's heading, which is also its title in the browser. */
export function PageHead({ title, eyebrow, children }: PageHeadProps) {
  useTitle(eyebrow ? `${isolate(title)} · ${isolate(eyebrow)}` : title);
  return (
    <div class="page-head">
      <div>
        {eyebrow && <p class="eyebrow">{eyebrow}</p>}
        <h1>{title}</h1>
      </div>
      {children && <div class="row">{children}</div>}
    </div>
  );
}
