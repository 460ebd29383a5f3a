/** Lingui's JSX macros, typed for Preact. The build replaces them, so React is not installed. */
declare module "@lingui/react/macro" {
  import type { ComponentChildren, VNode } from "preact";

  interface Notes {
    comment?: string;
    context?: string;
  }
  type Forms = { [Form in "_0" | "_1" | "one"]?: ComponentChildren } & { other: ComponentChildren };

  export function Trans(props: Notes & { children: unknown }): VNode;
  export function Plural(props: Notes & Forms & { value: number | Record<string, number> }): VNode;
}
