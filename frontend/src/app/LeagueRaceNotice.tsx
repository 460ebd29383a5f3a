import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Loaded after the page, which neither waits for it nor fails without it. */
export function LeagueRaceNotice() {
  const [loaded, setLoaded] = useState<{ LeagueRaces: ComponentType }>();
  useEffect(() => {
    import("../pages/race/LeagueRaces").then(setLoaded, () => {});
  }, []);
  return loaded ? <loaded.LeagueRaces /> : null;
}
