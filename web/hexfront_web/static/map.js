// Aiming a move, and keeping the stacks that matter in view at a size that a thumb can hit.
import { $, all, toast } from "./laptop.js";
import { closeSheet, openSheet, sheet } from "./sheets.js";

const SMALLEST_HEX = 46;
const HEX_WIDTH = 98;

export const map = $("#map");
let from = null, to = null, zoom = null, followed = null;

export const isAiming = () => !!from;
const hexNamed = (name) => $(`[data-hex="${name}"]`, map);
const reach = () => hexNamed(from)?.dataset.reach?.split(" ") ?? [];

export function aim(start = null, end = null) {
  if (!end && $(".aim", sheet)) closeSheet();
  [from, to] = [start, end];
  drawMap();
}

export function tapHex(hex) {
  const name = hex.dataset.hex, facts = hex.getAttribute("aria-label");
  if (reach().includes(name)) {
    aim(from, name);
    openSheet(`aim?start=${from}&end=${name}`);
  } else if (hex.dataset.reach && name !== from) {
    aim(name);
  } else if (from && name !== from) {
    toast(`${facts} From ${from}, only the dashed hexes are in reach.`);
  } else {
    if (!from) toast(`${facts} ${$("svg", map).dataset.why}`);
    aim();
  }
}

export function drawMap() {
  const svg = $("svg", map), reachable = reach();
  if (!svg) return;
  if (!reachable.length && !to) from = null;
  map.classList.toggle("aiming", !!from);
  for (const hex of all("[data-hex]", map)) {
    hex.classList.toggle("from", hex.dataset.hex === from);
    hex.classList.toggle("to", hex.dataset.hex === to);
    hex.classList.toggle("reach", reachable.includes(hex.dataset.hex));
  }
  const { width, height } = svg.viewBox.baseVal;
  document.body.style.setProperty("--shape", height / width);
  if (!map.clientWidth) return (followed = null);
  const whole = Math.min(map.clientWidth / width, map.clientHeight / height);
  const scale = Math.max(whole, Math.min(zoom ?? SMALLEST_HEX / HEX_WIDTH, 2));
  Object.assign(svg.style, { width: width * scale + "px", height: height * scale + "px" });
  if (!from && followed !== svg.dataset.inView) follow((followed = svg.dataset.inView));
}

// The map stays where the player put it for as long as one of these hexes is in view.
function follow(names) {
  const hexes = names.split(" ").map(hexNamed).filter(Boolean), frame = map.getBoundingClientRect();
  const shows = ({ left, right, top, bottom }) => left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom;
  if (!hexes.length || hexes.some((hex) => shows(hex.getBoundingClientRect()))) return;
  const box = hexes[0].getBoundingClientRect();
  map.scrollBy(box.x + box.width / 2 - frame.x - frame.width / 2, box.y + box.height / 2 - frame.y - frame.height / 2);
}

const scaleNow = () => parseFloat($("svg", map).style.width) / $("svg", map).viewBox.baseVal.width;

// The point x, y of the map's frame stays where it is.
function zoomTo(scale, x = map.clientWidth / 2, y = map.clientHeight / 2) {
  const before = scaleNow(), left = map.scrollLeft + x, top = map.scrollTop + y;
  zoom = scale;
  drawMap();
  map.scrollTo((left * scaleNow()) / before - x, (top * scaleNow()) / before - y);
}

export function toggleZoom() {
  const overflows = map.scrollWidth > map.clientWidth + 1 || map.scrollHeight > map.clientHeight + 1;
  zoomTo(overflows ? 0 : scaleNow() * 1.6 + 0.3);
}

let spread = 0;

export function pinch(event) {
  const [a, b] = event.touches, frame = map.getBoundingClientRect(), before = spread;
  spread = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
  if (event.type !== "touchmove" || !before || !spread) return;
  event.preventDefault();
  zoomTo((scaleNow() * spread) / before, (a.clientX + b.clientX) / 2 - frame.x, (a.clientY + b.clientY) / 2 - frame.y);
}
