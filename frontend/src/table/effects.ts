/** Animation speed and sounds. */

import { computed, signal } from "@preact/signals";
import { preferences } from "../session/preferences";

const MOVE_MS = { off: 0, fast: 110, normal: 200, slow: 380 };

const reduceQuery = matchMedia("(prefers-reduced-motion: reduce)");
const reduced = signal(reduceQuery.matches);
reduceQuery.addEventListener("change", () => {
  reduced.value = reduceQuery.matches;
});

/** How long a move takes. Every other animation is a multiple of it, so 0 turns them all off. */
export const moveMs = computed(() => (reduced.value ? 0 : MOVE_MS[preferences.value.animation]));

export function shake(elements: HTMLElement[]): void {
  const translate = [0, -5, 5, -4, 3, 0].map((x) => `${x}px`);
  // With motion off the refusal still needs to be seen, so the cards dim for a moment instead.
  const frames = moveMs.value
    ? { translate }
    : { filter: ["brightness(0.72)", "brightness(0.72)"] };
  for (const element of elements) element.animate(frames, { duration: 280, id: "refusal" });
}

const VOLUME = 0.07;

/** A tone's pitch in hertz, and its start and length in seconds. */
type Tone = [hertz: number, start: number, length: number];

const arpeggio = (pitches: number[], gap: number, length: number): Tone[] =>
  pitches.map((hertz, at) => [hertz, at * gap, length]);

/** Paper sounds are bursts of filtered noise, and the rest are soft bells. */
const SOUNDS = {
  move: { paper: [[900, 0, 0.07]], bells: [[150, 0, 0.06]] },
  turn: { paper: [[2600, 0.06, 0.09]], bells: [] },
  deal: { paper: arpeggio([1500, 1800, 1400, 1900, 1600, 2000, 1500], 0.065, 0.05), bells: [] },
  refuse: { paper: [], bells: arpeggio([170, 140], 0.08, 0.08) },
  home: { paper: [[1200, 0, 0.05]], bells: [[784, 0.02, 0.18]] },
  run: { paper: [], bells: arpeggio([523, 659, 784], 0.08, 0.35) },
  win: { paper: [], bells: arpeggio([523, 659, 784, 1047, 1319], 0.11, 0.8) },
} satisfies Record<string, { paper: Tone[]; bells: Tone[] }>;

let audio: { context: AudioContext; noise: AudioBuffer } | undefined;

function openAudio() {
  const context = new AudioContext();
  const noise = context.createBuffer(1, context.sampleRate / 8, context.sampleRate);
  const samples = noise.getChannelData(0);
  samples.set(samples.map(() => Math.random() * 2 - 1));
  return { context, noise };
}

function fade(source: AudioScheduledSourceNode, output: AudioNode, tone: Tone, peak: number) {
  const { context } = source;
  const start = context.currentTime + tone[1];
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(peak, start + 0.005);
  gain.gain.exponentialRampToValueAtTime(0.0005, start + tone[2]);
  output.connect(gain).connect(context.destination);
  source.start(start);
  source.stop(start + tone[2]);
}

export function playSound(name: keyof typeof SOUNDS): void {
  // Before the first touch a browser holds sounds back, and would play them all at once later.
  if (!preferences.peek().sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= openAudio();
  const { context, noise } = audio;
  if (context.state !== "running") context.resume();
  for (const tone of SOUNDS[name].paper) {
    const source = new AudioBufferSourceNode(context, { buffer: noise });
    const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: tone[0] });
    fade(source, source.connect(filter), tone, VOLUME * 3);
  }
  for (const tone of SOUNDS[name].bells) {
    const source = new OscillatorNode(context, { frequency: tone[0] });
    fade(source, source, tone, VOLUME);
  }
}
