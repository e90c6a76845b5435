// Carries taps to the laptop, and swaps in what the laptop draws. No module holds a rule of the game.
//
// data-order   gives that order. On a form, each data-word input is added to it.
// data-add     buys; data-roll-all rolls; data-change changes the collection.
// data-sheet   opens the sheet of that name.
// data-show    on a form: keeps its data-filled element drawn from what is typed.
// data-why     says why a control does nothing.
import { $, all, now, storage, toast, turnOf } from "./laptop.js";
import { isTyping, refresh, scrolled, showMore, turnPages } from "./lists.js";
import { aim, drawMap, isAiming, map, pinch, tapHex, toggleZoom } from "./map.js";
import { cancelUnsent, give, sendUnsent, typedIn } from "./orders.js";
import { closeSheet, followGame, isEdited, openSheet, sheet, wentBack } from "./sheets.js";
import { listen } from "./stream.js";
import { changing, swap } from "./swap.js";

const DOUBLE_TAP_MS = 400;
const PAGE_MS = 8000;
const TELEVISION = "(min-width: 1200px) and (orientation: landscape)";
const TYPED_IN = "main input:focus:not([type=radio], [type=checkbox])";

const body = document.body, on = (type, listener) => document.addEventListener(type, listener);
let lastTap = null, seenAtTouch = null;

function takeParts({ version, parts }) {
  const before = { ...now().dataset, turn: turnOf(now().value) };
  changing(() => {
    for (const [id, html] of Object.entries(parts)) swap($("#" + id), html);
    const { title, needs, called } = now().dataset, hasMovedOn = before.turn !== turnOf(now().value);
    [body.dataset.version, document.title] = [version, title];
    if (called !== undefined && before.called === undefined) navigator.vibrate?.(120);
    if (hasMovedOn) $("#fight").scrollTop = $("#players").scrollTop = 0;
    const isBusy = isTyping($("main")) || (isAiming() && !hasMovedOn) || $(TYPED_IN);
    const isNeeded = needs !== before.needs || (hasMovedOn && called !== undefined);
    showTab(isNeeded && !isBusy ? needs : body.dataset.tab);
  });
  followGame();
}

function showTab(name) {
  body.dataset.tab = name;
  for (const tab of all("#tabs button")) tab.setAttribute("aria-current", tab.dataset.tab === name);
  drawMap();
  refresh();
}

function isDoubled(event) {
  const isNear = lastTap && Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < 24;
  return isNear && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
}

function tapped(event) {
  const target = event.target.closest("button, [data-hex]");
  if (isDoubled(event) || target?.dataset.cold) return event.preventDefault();
  lastTap = null;
  if (event.target.id === "toast") return toast();
  if (event.target === sheet && !isEdited()) closeSheet();
  if (!target) return;
  const data = target.dataset, form = target.closest("form"), box = form && $("[data-word]", form);
  const gives = target.matches("[data-order], [data-add], [data-roll-all], [data-change]");
  if (gives || data.sheet || target.matches("form .go")) lastTap = event;
  if (gives) give(target, seenAtTouch);
  else if (data.hex) tapHex(target);
  else if (data.sheet) openSheet(data.sheet, form);
  else if (data.why) toast(data.why);
  else if (data.tab) {
    aim();
    showTab(data.tab);
  } else if ("close" in data) closeSheet();
  else if ("cancel" in data) cancelUnsent();
  else if ("zoom" in data) toggleZoom();
  else if ("threats" in data) toast(body.classList.toggle("threats") ? "The red numbers are the most that an enemy could bring to each hex." : "");
  else if (data.rows) showMore(target);
  else if (data.step || "digit" in data) {
    if (data.step) box.stepUp(data.step);
    else box.value = data.digit ? (box.value + data.digit).slice(0, 5) : box.value.slice(0, -1);
    typedIn(box);
  }
}

// iOS lays its keyboard over the page instead of making the page smaller.
function fitAboveKeyboard() {
  const { height, offsetTop, scale } = visualViewport, isCovered = scale < 1.01 && height < innerHeight - 1;
  body.style.setProperty("--top", `${isCovered ? offsetTop : 0}px`);
  body.style.setProperty("--bottom", `${isCovered ? innerHeight - height - offsetTop : 0}px`);
  body.classList.toggle("low", height * scale <= 480);
}

on("pointerdown", () => (seenAtTouch = now()?.value));
// A screen reader clicks without touching, so an earlier touch must not speak for it.
for (const type of ["click", "pointercancel"]) on(type, () => setTimeout(() => (seenAtTouch = null)));
on("click", tapped);
// The keyboard stays up for the next name, and so nothing moves under the thumb.
on("mousedown", (event) => $(TYPED_IN) && event.target.closest("main button") && event.preventDefault());
on("focusin", (event) => event.target.id === "find" && event.target.scrollIntoView());
on("input", (event) => {
  lastTap = null;
  typedIn(event.target);
});
on("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  else if (["Enter", " "].includes(event.key) && event.target.dataset.hex) tapped(event);
});
on("submit", (event) => {
  event.preventDefault();
  if (event.target.matches("[data-order], [data-change]")) give(event.target, seenAtTouch);
  else document.activeElement.blur();
});
addEventListener("scroll", scrolled, true);
addEventListener("popstate", wentBack);
sheet.addEventListener("close", () => sheet.open || closeSheet());
sheet.addEventListener("gone", () => aim());
for (const type of ["touchstart", "touchmove", "touchend"]) map.addEventListener(type, pinch, { passive: false });
for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fitAboveKeyboard);
new ResizeObserver(drawMap).observe(map);

if (body.matches(".watching")) setInterval(() => matchMedia(TELEVISION).matches && turnPages(), PAGE_MS);
else storage("localStorage").seat = location.pathname;
fitAboveKeyboard();
sendUnsent();
showTab(body.dataset.tab);
listen(takeParts);
