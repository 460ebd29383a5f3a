// Steps through a solution or a replay by moving the cards that the server drew.

const SOLUTION_PACE_MS = 700;
const LONGEST_WAIT_MS = 5000;
const GLIDE_MS = 200;

const data = document.getElementById("frames");
if (data) setUp(data.closest("[data-table]"), JSON.parse(data.textContent));

function setUp(table, frames) {
  const slider = table.querySelector("input[type=range]");
  const playButton = table.querySelector("[data-play]");
  const last = frames.length - 1;
  let timer = null;

  function show(wanted) {
    const index = Math.max(0, Math.min(last, wanted));
    slider.value = index;
    table.querySelector("output").value = caption(frames[index], index, last);
    glide(table, () => layOut(table, frames[index]));
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    playButton.textContent = "Play";
  }

  function playOn() {
    const index = slider.valueAsNumber;
    if (index === last) return pause();
    const { atMs } = frames[index + 1];
    const wait = atMs === null ? SOLUTION_PACE_MS : atMs - frames[index].atMs;
    playButton.textContent = "Pause";
    timer = setTimeout(
      () => {
        show(index + 1);
        playOn();
      },
      Math.min(wait, LONGEST_WAIT_MS),
    );
  }

  function stepBy(steps) {
    pause();
    show(slider.valueAsNumber + steps);
  }

  slider.addEventListener("input", () => stepBy(0));
  for (const button of table.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => stepBy(Number(button.dataset.step)));
  }
  playButton.addEventListener("click", () => {
    if (timer !== null) return pause();
    if (slider.valueAsNumber === last) show(0);
    playOn();
  });
  show(0);
}

function caption({ words, atMs }, index, last) {
  const clock = index > 0 && atMs !== null ? `, at ${(atMs / 1000).toFixed(1)} s` : "";
  return `${index} of ${last}: ${words}${clock}`;
}

function layOut(table, frame) {
  const left = new Map([...table.querySelectorAll(".card")].map((c) => [c.dataset.card, c]));
  for (const [name, card] of left) {
    card.classList.toggle("moved", name === frame.moved);
    card.classList.remove("down");
  }
  table.querySelectorAll(".piles .pile").forEach((pile, number) => {
    const names = frame.piles[number].split(" ").filter(Boolean);
    names.forEach((name, height) => {
      const card = left.get(name);
      card.classList.toggle("down", height < frame.faceDown[number]);
      pile.append(card);
      left.delete(name);
    });
  });
  for (const foundation of table.querySelectorAll(".foundations .pile")) {
    const home = [..."A23456789TJQK"].map((rank) => left.get(rank + foundation.dataset.suit));
    foundation.append(...home.filter(Boolean));
  }
}

function glide(table, change) {
  const cards = [...table.querySelectorAll(".card")];
  const before = cards.map((card) => card.getBoundingClientRect());
  change();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  cards.forEach((card, index) => {
    const [from, to] = [before[index], card.getBoundingClientRect()];
    if (from.width === 0 || (from.x === to.x && from.y === to.y)) return;
    const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
    card.animate({ translate, zIndex: [1, 1] }, { duration: GLIDE_MS, easing: "ease-out" });
  });
}
