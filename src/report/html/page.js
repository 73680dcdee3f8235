"use strict";
// A player is a list of steps. An element inside it says in `data-when` which states it is in at
// which steps, as "state:from:until", or in `data-path` where it stands, as "from:x:y". This script
// applies those, and the style sheet does the rest.

const PACE_MS = 900;
const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };
const players = new WeakMap();

const fields = (list) => list.split(" ").map((item) => item.split(":"));

function playerOf(root) {
  if (!players.has(root)) {
    const read = (name) =>
      [...root.querySelectorAll(`[data-${name}]`)].map((it) => [it, fields(it.dataset[name])]);
    const slider = root.querySelector("input");
    players.set(root, { root, slider, step: 0, timed: read("when"), moving: read("path") });
  }
  return players.get(root);
}

function show(player, wanted) {
  const step = Math.max(0, Math.min(wanted, Number(player.slider.max)));
  player.step = player.slider.value = player.root.dataset.step = step;
  for (const [element, spans] of player.timed) {
    const now = spans.filter(([, from, until = Infinity]) => from <= step && step < until);
    const states = now.map(([state]) => state).join(" ");
    if ((element.dataset.is ?? "") !== states) element.dataset.is = states;
  }
  for (const [element, path] of player.moving) {
    const [, x, y] = path.findLast(([from]) => from <= step);
    element.style.transform = `translate(${x}px, ${y}px)`;
  }
  player.root.querySelectorAll(".log, .stage > .scroll").forEach(keepInSight);
}

// Scrolls a box to what is lit in it. `scrollIntoView` would move the page as well.
function keepInSight(box) {
  const lit = box.querySelector("[data-is~=lit]")?.getBoundingClientRect();
  if (!lit) return;
  const frame = box.getBoundingClientRect();
  if (lit.top < frame.top + 32 || lit.bottom > frame.bottom) {
    box.scrollTop += lit.top - frame.top - frame.height / 2;
  }
  if (lit.right < frame.left || lit.left > frame.right) {
    box.scrollLeft += lit.left - frame.left - frame.width / 2;
  }
}

function pause(player) {
  player.timer = clearInterval(player.timer);
  player.root.classList.remove("playing");
}

// The steps that the buttons go through. Those of a chess problem form a tree, and the reader is
// in one line of it: the moves that led here, and then the first that follows each.
function lineOf(player) {
  if (player.line?.includes(player.step)) return player.line;
  const tree = player.root.querySelector("[data-parents]");
  if (!tree) return (player.line = [...Array(Number(player.slider.max) + 1).keys()]);
  const parents = tree.dataset.parents.split(" ").map(Number);
  const line = [player.step];
  while (line[0] > 0) line.unshift(parents[line[0]]);
  for (let next; (next = parents.indexOf(line.at(-1), 1)) > 0; ) line.push(next);
  return (player.line = line);
}

function play(player) {
  const line = lineOf(player);
  const advance = () => {
    show(player, line[line.indexOf(player.step) + 1] ?? 0);
    if (player.step === line.at(-1)) pause(player);
  };
  player.root.classList.add("playing");
  player.timer = setInterval(advance, PACE_MS);
  advance();
}

// An action is the name of a button, or the number of a step.
function act(inside, action) {
  const player = playerOf(inside.closest(".player"));
  const wasPlaying = player.timer;
  pause(player);
  const line = lineOf(player);
  const along = (by) => line[line.indexOf(player.step) + by] ?? player.step;
  const steps = { first: 0, back: along(-1), next: along(1), last: line.at(-1) };
  if (action !== "play") show(player, steps[action] ?? Number(action));
  else if (!wasPlaying) play(player);
}

function unfold(details) {
  const text = details.querySelector(":scope > .body > noscript");
  if (text) text.parentNode.innerHTML = text.textContent;
}

function openLinked(hash) {
  const details = document.getElementById(hash.slice(1));
  if (!details?.matches("details")) return;
  unfold(details);
  details.open = true;
  details.hidden = details.parentNode.hidden = false;
  details.scrollIntoView();
}

function search(text) {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  for (const section of document.querySelectorAll("section")) {
    const file = section.querySelector("h2").textContent;
    for (const details of section.querySelectorAll(".puzzle")) {
      const name = `${file} ${details.querySelector("h3").textContent}`;
      details.hidden = !words.every((word) => name.toLowerCase().includes(word));
    }
    section.hidden = !section.querySelector(".puzzle:not([hidden])");
  }
  const found = document.querySelectorAll(".puzzle:not([hidden])").length;
  const result = ["No puzzle matches.", "1 puzzle matches."][found] ?? `${found} puzzles match.`;
  document.querySelector(".search output").value = words.length ? result : "";
}

// Paper cannot be stepped through: a sliding solution becomes a strip, and a trace shows its end.
function prepareForPrint() {
  const undo = [];
  for (const details of document.querySelectorAll(".puzzle:not([open], [hidden])")) {
    unfold(details);
    details.open = true;
    undo.push(() => (details.open = false));
  }
  for (const player of [...document.querySelectorAll(".player")].map(playerOf)) {
    const { root, step } = player;
    pause(player);
    if (root.matches(".sliding")) {
      const strip = filmStrip(player);
      root.append(strip);
      undo.push(() => strip.remove());
    }
    show(player, root.matches(".problem") ? 0 : Infinity);
    undo.push(() => show(player, step));
  }
  addEventListener("afterprint", () => undo.forEach((it) => it()), { once: true });
}

function filmStrip(player) {
  const strip = Object.assign(document.createElement("div"), { className: "strip" });
  const picture = player.root.querySelector(".stage svg");
  player.root.querySelectorAll(".captions p").forEach((caption, step) => {
    show(player, step);
    strip.appendChild(document.createElement("div")).append(caption.textContent, picture.cloneNode(true));
  });
  return strip;
}

addEventListener("click", ({ target, detail }) => {
  // A link to where the page is already changes no address.
  const link = target.closest("nav a");
  if (link) openLinked(link.hash);
  const control = target.closest("[data-do], [data-go]");
  if (!control) return;
  act(control, control.dataset.do ?? control.dataset.go);
  // A button that was clicked would keep the focus, and take Space for another click.
  if (detail > 0) control.closest(".player").focus({ preventScroll: true });
});
addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
  const pressesButton = action === "play" && event.target.matches("button");
  if (!action || hasModifier || pressesButton || !event.target.closest(".player")) return;
  event.preventDefault();
  if (action !== "play" || !event.repeat) act(event.target, action);
});
addEventListener("input", ({ target }) => {
  if (target.type === "search") search(target.value);
  else act(target, target.value);
});
addEventListener("toggle", ({ target }) => target.open && unfold(target), true);
addEventListener("hashchange", () => openLinked(location.hash));
addEventListener("beforeprint", prepareForPrint);
document.documentElement.classList.add("scripted");
openLinked(location.hash);
