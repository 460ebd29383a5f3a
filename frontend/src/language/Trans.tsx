import { type ComponentChildren, cloneElement, type VNode } from "preact";
import { translator } from "./i18n";

interface Props {
  id: string;
  message?: string;
  values?: Record<string, ComponentChildren>;
  components?: Record<string, VNode>;
}

const TAG = /<(\w+)(?:\/>|>(.*?)<\/\1>)/s;
/** A noncharacter stands in for "<" in a value, so that a player's text makes no tags. */
const LESS_THAN = "\ufdd1";

/** What the `<Trans>` macro becomes: a sentence with elements in it. Lingui's own needs React. */
export function Trans({ values = {}, components = {}, ...sentence }: Props) {
  const places = Object.entries(values).map(([name, value]) => {
    if (typeof value === "string") return [name, value.replaceAll("<", LESS_THAN)];
    return [name, typeof value === "number" ? value : `<_${name}/>`];
  });

  function draw(text: string): ComponentChildren[] {
    const found = TAG.exec(text);
    if (!found) return [text.replaceAll(LESS_THAN, "<")];
    const [whole, name = "", inside] = found;
    const element = components[name];
    return [
      ...draw(text.slice(0, found.index)),
      element ? cloneElement(element, {}, ...(inside ? draw(inside) : [])) : values[name.slice(1)],
      ...draw(text.slice(found.index + whole.length)),
    ].filter((part) => part !== "");
  }

  return <>{draw(translator._({ ...sentence, values: Object.fromEntries(places) }))}</>;
}
