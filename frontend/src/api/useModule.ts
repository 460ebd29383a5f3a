import { useQuery } from "./useQuery";

/** Code that the first move does not need. It is fetched once it is `wanted`. */
export function useModule<Module>(load: () => Promise<Module>, wanted = true): Module | undefined {
  const { data } = useQuery(async () => (wanted ? load() : undefined), [wanted]);
  return wanted ? data : undefined;
}
