/** A page's title, heading, banner and row of figures. */

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { site } from "../session/site";
import { isolate } from "./format";

export function useTitle(title: string): void {
  const { name } = site.value;
  useEffect(() => {
    document.title = `${isolate(title)} · ${isolate(name)}`;
  }, [title, name]);
}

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

/** A repeatable scatter between 0 and 1. */
const scatter = (index: number, salt: number) => Math.abs(Math.sin(index * salt) * 971) % 1;
const series = (count: number, draw: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => draw(index + 1)).join("");

const stars = (count: number, salt: number) =>
  series(count, (i) => `M${scatter(i, salt) * 1200} ${scatter(i, salt + 3) * 330}h.1`);

const PINES = series(64, (i) => {
  const size = 2.2 + scatter(i, 5) * 2 + (Math.abs(i - 32) / 32) ** 2 * 2;
  const [wide, tall] = [size * 2, size * 3.6];
  const down = `l${wide} ${tall}h${-size}`.repeat(3);
  const up = `h${-size}l${wide} ${-tall}`.repeat(3);
  return `M${i * 19 - 22 + scatter(i, 9) * 14} ${140 - tall * 3}${down}h${-size * 6}${up}Z`;
});

/** A panel under the northern lights. It keeps the dark palette in either theme. */
export function Sky({ children }: { children: ComponentChildren }) {
  return (
    <section class="sky night">
      <svg viewBox="0 0 1200 420" preserveAspectRatio="xMaxYMin slice" aria-hidden="true">
        <linearGradient id="sky-curtain" x1="0" y1="1" x2="0" y2="0">
          <stop offset="0" stop-color="#6dffc4" />
          <stop offset=".4" stop-color="#2fc9b0" stop-opacity=".6" />
          <stop offset="1" stop-color="#8a63f2" stop-opacity=".25" />
        </linearGradient>
        <filter id="sky-haze" y="-50%" height="200%">
          <feGaussianBlur stdDeviation="9 20" />
        </filter>
        <g class="sky-aurora" fill="url(#sky-curtain)" filter="url(#sky-haze)">
          <path d="M380 20C560 70 620 250 800 190S1040 60 1240 150V-10C1050-50 960 40 820 60S560-30 380 20Z" />
          <path opacity=".5" d="M700 290C860 330 980 180 1240 250V150C1000 110 880 250 700 290Z" />
        </g>
        <g stroke="#fff" stroke-linecap="round">
          <path d={stars(70, 12.9)} stroke-width="1.2" opacity=".4" />
          <path d={stars(14, 7.3)} stroke-width="2" opacity=".6" />
        </g>
      </svg>
      <svg
        class="sky-land"
        viewBox="0 0 1200 140"
        preserveAspectRatio="xMaxYMax slice"
        aria-hidden="true"
      >
        <path
          fill="#10233c"
          d="M0 140V92l90-26 70 24 110-40 90 44 80-20 90 26 100-52 50 22 70-48 80 56 60-26 50 18 84-62 66 52 40-16 70 40v56Z"
        />
        <path
          fill="#33536f"
          d="m750 22 26 18-14-2-6 12-10-14-22 4ZM1024 8l30 24-16-4-6 14-12-18-26 6Z"
        />
        <path
          fill="#0b182c"
          d="M0 140v-28l140-18 130 20 170-16 150 20 190-30 150 24 140-22 130 20v30Z"
        />
        <path fill="#050c18" d={`${PINES}M0 134h1200v6H0Z`} />
      </svg>
      {children}
    </section>
  );
}

type Figure = [label: string, value: ComponentChildren];

/** A row of large numbers, each over its label. `false` leaves one out. */
export function Figures({ items }: { items: (Figure | false)[] }) {
  return (
    <dl class="figure-row">
      {items
        .filter((item) => item !== false)
        .map(([label, value]) => (
          <div key={label}>
            <dt class="soft small">{label}</dt>
            <dd translate={false}>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
