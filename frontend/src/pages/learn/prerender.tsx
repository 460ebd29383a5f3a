import { LocationProvider } from "preact-iso";
import prerender, { locationStub } from "preact-iso/prerender";
import { CardSprites } from "../../cards/CardSprites";
import { ALL_VARIANTS } from "../../rules/variants";
import LearnPage from "./LearnPage";

/** Each rules page as HTML, by variant. The build calls this in Node, so it has no browser. */
export async function prerenderRules(): Promise<Record<string, string>> {
  const pages: Record<string, string> = {};
  for (const variant of ["", ...ALL_VARIANTS]) {
    locationStub(`/learn/${variant}`);
    const { html } = await prerender(
      <LocationProvider>
        <CardSprites />
        <LearnPage variant={variant} />
      </LocationProvider>,
    );
    pages[variant] = html;
  }
  return pages;
}
