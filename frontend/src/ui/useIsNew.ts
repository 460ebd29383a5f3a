import { useEffect, useState } from "preact/hooks";

const UNSEEN_MS = 600;

/** True at first. A tap this soon was meant for the cards, and not for a button that replaced them. */
export function useIsNew(): boolean {
  const [isNew, setIsNew] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setIsNew(false), UNSEEN_MS);
    return () => clearTimeout(timer);
  }, []);
  return isNew;
}
