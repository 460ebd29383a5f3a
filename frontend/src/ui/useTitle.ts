import { useEffect } from "preact/hooks";
import { site } from "../session/site";

export function useTitle(title: string): void {
  const { name } = site.value;
  useEffect(() => {
    document.title = `${title} · ${name}`;
  }, [title, name]);
}
