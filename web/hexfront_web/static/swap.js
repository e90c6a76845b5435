// Swapping in what the laptop drew. Whatever is the same stays, with its focus, its scrolling and
// what was typed. A control that has just come to a place, or changed its meaning, ignores taps.
import { all } from "./laptop.js";

const COLD_MS = 500;
const CONTROLS = "button:is([data-order], [data-add], [data-roll-all], [data-change], [data-sheet]), form .go";
const SET_BY_THE_SCRIPT = ["style", "data-cold"];

export function swap(element, html) {
  const fresh = element.cloneNode(false);
  fresh.innerHTML = html;
  mend(element, fresh);
}

const kindOf = (node) => node.nodeName + node.id + (node.matches?.("form") ? node.dataset.show + node.dataset.order : "");
// A list comes empty, and is filled later. The one that is there has its filters and its length.
const INPUTS = "input, select, [data-filled]";
const holdsInput = (node) => !!(node.matches?.(INPUTS) || node.querySelector?.(INPUTS));

function mend(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, at) => {
    if (node.isEqualNode(old.childNodes[at] ?? null)) return;
    const left = [...old.childNodes].slice(at);
    // What can be typed in is never moved: whatever is in its way goes instead.
    const fits = (each) => kindOf(each) === kindOf(node) && holdsInput(each) === holdsInput(node);
    const match = holdsInput(node) || node.matches?.("form") ? left.find(fits) : left.slice(0, 1).find(fits);
    if (!match) return old.insertBefore(node, left[0] ?? null);
    left.slice(0, left.indexOf(match)).forEach((each) => each.remove());
    if (!match.attributes) return (match.data = node.data);
    for (const { name } of [...match.attributes]) {
      if (!node.hasAttribute(name) && !SET_BY_THE_SCRIPT.includes(name)) match.removeAttribute(name);
    }
    for (const { name, value } of node.attributes) {
      if (match.getAttribute(name) !== value) match.setAttribute(name, value);
    }
    if (!match.matches("[data-filled]")) mend(match, node);
  });
  [...old.childNodes].slice(wanted.length).forEach((each) => each.remove());
}

// A control's meaning is its order and its label, with any data-terms that it stands in.
function meaningOf(control) {
  const { order, add, change, sheet } = control.dataset;
  const words = add || sheet ? "" : (control.closest("[data-terms]") ?? control).textContent;
  return [order ?? control.form?.dataset.order, add, change, sheet, words].join();
}

function controlsInView() {
  const controls = all(CONTROLS, document.querySelector("dialog:modal") ?? document);
  const placed = controls.map((control) => ({ control, box: control.getBoundingClientRect() }));
  const shown = placed.filter(({ box }) => box.width && box.bottom > 0 && box.top < innerHeight);
  return shown.map((each) => ({ ...each, meaning: meaningOf(each.control) }));
}

const isAt = (a, b) => Math.abs(a.y - b.y) < a.height / 2 && Math.abs(a.x + a.width / 2 - b.x - b.width / 2) < a.width / 2;

// Every change to what is on the screen goes through here.
export function changing(change) {
  const before = controlsInView();
  change();
  for (const { control, box, meaning } of controlsInView()) {
    if (before.some((was) => was.meaning === meaning && isAt(was.box, box))) continue;
    const mark = (control.dataset.cold = performance.now());
    setTimeout(() => control.dataset.cold === String(mark) && delete control.dataset.cold, COLD_MS);
  }
}
