import { useEffect } from "preact/hooks";
import { site } from "../session/site";
import { isolate } from "./format";

export function useTitle(title: string): void {
  const { name } = site.value;
  useEffect(() => {
    document.title = `${isolate(title)} · ${isolate(name)}`;
  }, [title, name]);
}
