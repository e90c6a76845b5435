// Carries taps to the laptop, and swaps in what the laptop draws. It holds no rule of the game.
//
// data-order   gives that order. On a form, each data-word input is added to it.
// data-add     buys; data-roll-all rolls; data-change changes the collection.
// data-sheet   opens the sheet of that name.
// data-show    on a form: keeps its data-filled element drawn from what is typed.

"use strict";

const SILENCE_MS = 4000;
const RENEW_MS = 45000;
const DOUBLE_TAP_MS = 400;
const SMALLEST_HEX = 46;
const HEX_WIDTH = 98;
const TYPED_IN = "main input:focus:not([type=radio], [type=checkbox])";

const $ = (query, root = document) => root.querySelector(query);
const all = (query, root = document) => [...root.querySelectorAll(query)];
const on = (type, listener) => document.addEventListener(type, listener);
const pause = (ms) => new Promise((done) => setTimeout(done, ms));
// Plain HTTP has no crypto.randomUUID.
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const body = document.body, sheet = $("#sheet"), map = $("#map"), here = location.pathname;

// Telling, and asking the laptop.

let toastTimer;
function toast(text, warns) {
  const box = $("#toast");
  // Only inside an open dialog does it show above it.
  (sheet?.open ? sheet : body).append(box);
  Object.assign(box, { textContent: text, hidden: !text, className: warns ? "warning" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 2500 + 45 * text.length);
}

// Null if there was no answer.
async function post(path, content, ms = 15000) {
  try {
    const options = { method: "POST", body: JSON.stringify(content), signal: AbortSignal.timeout(ms) };
    const reply = await fetch(here + path, options);
    // A reverse proxy answers so for a server that is down.
    if ([502, 503, 504].includes(reply.status)) return null;
    return { ok: reply.ok, status: reply.status, text: await reply.text() };
  } catch {
    return null;
  }
}

// Swapping in. Whatever is the same stays, with its focus, its scrolling and what was typed.

// What was typed, by the id of its box, for when a box goes and comes back.
const drafts = new Map();

function swap(element, html) {
  const fresh = element.cloneNode(false);
  fresh.innerHTML = html;
  mend(element, fresh);
}

const kindOf = (node) => node.nodeName + node.id + (node.matches?.("form") ? node.dataset.show + node.dataset.order : "");

function mend(old, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, at) => {
    if (node.isEqualNode(old.childNodes[at] ?? null)) return;
    const left = [...old.childNodes].slice(at);
    // What can be typed in is never moved: whatever is in its way goes instead.
    const holdsInput = (each) => each.matches?.("input, select") || !!each.querySelector?.("input");
    const fits = (each) => kindOf(each) === kindOf(node) && holdsInput(each) === holdsInput(node);
    const match = holdsInput(node) || node.matches?.("form") ? left.find(fits) : left.slice(0, 1).find(fits);
    if (!match) return old.insertBefore(node, left[0] ?? null);
    left.slice(0, left.indexOf(match)).forEach((each) => each.remove());
    if (!match.attributes) return (match.data = node.data);
    for (const { name } of [...match.attributes]) {
      if (!node.hasAttribute(name) && name !== "style") match.removeAttribute(name);
    }
    for (const { name, value } of node.attributes) {
      if (match.getAttribute(name) !== value) match.setAttribute(name, value);
    }
    if (!match.matches("[data-filled]")) mend(match, node);
  });
  [...old.childNodes].slice(wanted.length).forEach((each) => each.remove());
}

const now = () => $("#now");
const occasionOf = (seen) => String(JSON.parse(seen).turn_key);
const isTyping = (root) => all("[data-word]", root).some((box) => box.offsetParent && box.value !== box.defaultValue);

function takeParts({ version, parts }) {
  const before = { ...now().dataset, seen: now().value };
  for (const [id, html] of Object.entries(parts)) swap($("#" + id), html);
  body.dataset.version = version;
  const { title, needs, called } = now().dataset;
  document.title = title;
  if (called !== undefined && before.called === undefined) navigator.vibrate?.(120);
  const hasMovedOn = occasionOf(before.seen) !== occasionOf(now().value);
  if (hasMovedOn) {
    if ($(".passing", sheet) && !isTyping(sheet)) closeSheet();
    $("#fight").scrollTop = 0;
  }
  const isBusy = isTyping(body) || aimedFrom || $(TYPED_IN);
  const isNeeded = needs !== before.needs || (hasMovedOn && called !== undefined);
  showTab(isNeeded && !isBusy ? needs : body.dataset.tab, !hasMovedOn);
}

function showTab(name, isSmallNews) {
  body.dataset.tab = name;
  for (const tab of all("#tabs button")) tab.ariaCurrent = tab.dataset.tab === name || null;
  drawMap();
  refresh(isSmallNews);
}

// Lists and previews.

const fieldsOf = (form) => (form ? Object.fromEntries(new FormData(form)) : {});
const orderOf = (form) => [form.dataset.order, ...all("[data-word]", form).map((box) => box.value)].join(" ").trim();
const filling = new Map();

function refresh(isSmallNews) {
  if (isGone) return;
  for (const [id, { text, seen }] of drafts) {
    const box = document.getElementById(id);
    const isStillMeant = sheet.contains(box) || occasionOf(seen) === occasionOf(now().value);
    if (box && !box.value && isStillMeant) box.value = text;
  }
  // A data-seldom list reads all of history, which is too much for every order.
  const forms = all(isSmallNews ? "[data-show]:not([data-seldom])" : "[data-show]");
  forms.filter((form) => form.offsetParent).forEach(fill);
}

// One request at a time for each form, and then one more if it has changed meanwhile.
async function fill(form) {
  if (filling.has(form)) return filling.set(form, true);
  const target = $("[data-filled]", form), first = $("[data-word]", form);
  filling.set(form, false);
  const fields = { ...fieldsOf(form), order: orderOf(form) };
  const reply = first?.value === "" ? { ok: true, text: "" } : await post("/show/" + form.dataset.show, { fields });
  if (reply?.ok) {
    const wasEmpty = !target.firstChild;
    swap(target, reply.text);
    const preferred = wasEmpty && $("[data-prefer]", target);
    if (preferred && !$("#find").value) $("#" + preferred.dataset.prefer).checked = true;
  } else if (reply && reply.status !== 429) {
    target.replaceChildren(Object.assign(document.createElement("p"), { className: "quiet", textContent: reply.text }));
  }
  if (reply?.status === 429) await pause(200);
  const again = filling.get(form) || reply?.status === 429;
  filling.delete(form);
  if (again) fill(form);
}

function showMore(button) {
  if (button.form.elements.rows.value === button.dataset.rows) return;
  button.form.elements.rows.value = button.dataset.rows;
  fill(button.form);
}

function scrolled({ target }) {
  const more = $("[data-rows]", target);
  if (more?.offsetParent && more.getBoundingClientRect().top < innerHeight + 200) showMore(more);
}

// Sheets.

function showSheet(html) {
  body.append($("#toast"));
  sheet.innerHTML = html;
  // The map stays in reach while a move is aimed.
  const isModal = !$(".aim", sheet);
  if (isModal) aim(null);
  if (sheet.open && isModal !== sheet.matches(":modal")) sheet.close();
  if (!sheet.open) sheet[isModal ? "showModal" : "show"]();
  sheet.scrollTop = 0;
  refresh();
}

async function openSheet(address, form) {
  const [name, query] = address.split("?");
  const fields = { ...fieldsOf(form?.dataset.show && form), ...Object.fromEntries(new URLSearchParams(query)) };
  const reply = await post("/show/" + name, { fields }, SILENCE_MS);
  if (reply?.ok) showSheet(reply.text);
  else toast(reply?.text ?? "No connection.", true);
}

// The close event comes a frame later, by when the next tap may have been made.
function closeSheet() {
  sheet.close();
  sheetClosed();
}

function sheetClosed() {
  if (sheet.open || !sheet.firstChild) return;
  body.append($("#toast"));
  if ($(".aim", sheet)) aim(null);
  sheet.replaceChildren();
  refresh();
}

// The map.

let aimedFrom = null, aimedAt = null, zoom = null;

function aim(from, to = null) {
  [aimedFrom, aimedAt] = [from, to];
  if (!to && $(".aim", sheet)) {
    body.append($("#toast"));
    sheet.replaceChildren();
    sheet.close();
  }
  drawMap();
}

const hexNamed = (name) => $(`[data-hex="${name}"]`, map);
const reach = () => hexNamed(aimedFrom)?.dataset.reach?.split(" ") ?? [];

function tapHex(hex) {
  const name = hex.dataset.hex;
  if (reach().includes(name)) {
    aim(aimedFrom, name);
    openSheet(`aim?start=${aimedFrom}&end=${name}`);
  } else if (hex.dataset.reach && name !== aimedFrom) {
    aim(name);
  } else {
    if (!aimedFrom) toast(hex.getAttribute("aria-label"));
    aim(null);
  }
}

// Sizes and marks it. Unless the player zooms out, a hex is never too small for a thumb.
function drawMap() {
  const svg = $("svg", map), reachable = reach();
  if (!svg) return;
  if (!reachable.length && !aimedAt) aimedFrom = null;
  map.classList.toggle("aiming", !!aimedFrom);
  for (const hex of all("[data-hex]", map)) {
    hex.classList.toggle("from", hex.dataset.hex === aimedFrom);
    hex.classList.toggle("to", hex.dataset.hex === aimedAt);
    hex.classList.toggle("reach", reachable.includes(hex.dataset.hex));
  }
  const { width, height } = svg.viewBox.baseVal, isFirst = !svg.style.width;
  body.style.setProperty("--shape", height / width);
  if (!map.clientWidth) return;
  const whole = Math.min(map.clientWidth / width, map.clientHeight / height);
  const scale = Math.max(whole, Math.min(zoom ?? SMALLEST_HEX / HEX_WIDTH, 2));
  Object.assign(svg.style, { width: width * scale + "px", height: height * scale + "px" });
  if (isFirst) $("[data-reach], .stack", map)?.scrollIntoView({ block: "center", inline: "center" });
}

const scaleNow = () => parseFloat($("svg", map).style.width) / $("svg", map).viewBox.baseVal.width;

// The point x, y of the map's frame stays where it is.
function zoomTo(scale, x = map.clientWidth / 2, y = map.clientHeight / 2) {
  const before = scaleNow(), left = map.scrollLeft + x, top = map.scrollTop + y;
  zoom = scale;
  drawMap();
  map.scrollTo((left * scaleNow()) / before - x, (top * scaleNow()) / before - y);
}

let spread = 0;
function pinch(event) {
  const [a, b] = event.touches, frame = map.getBoundingClientRect(), before = spread;
  spread = b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
  if (event.type !== "touchmove" || !before || !spread) return;
  event.preventDefault();
  zoomTo((scaleNow() * spread) / before, (a.clientX + b.clientX) / 2 - frame.x, (a.clientY + b.clientY) / 2 - frame.y);
}

// Orders. Each is sent again, with its id, until the laptop answers.

// A browser that blocks cookies blocks this too. Orders then last only until the page is reloaded.
let storage = {};
try {
  storage = sessionStorage ?? storage;
} catch {}

const outbox = JSON.parse(storage[here] ?? "[]");
const begunIn = new WeakMap();
let sending = Promise.resolve(), seenAtTouch = null;

function give(source) {
  const { order, add, rollAll, sure, change } = source.dataset, form = source.closest("form");
  const isForm = source === form, words = isForm ? all("[data-word]", form) : [];
  const gap = words.find((box, at) => !box.value && words[at + 1]?.value);
  if (gap) return toast("Fill in the first box too.", true);
  let wish = { order: isForm ? orderOf(form) : order, sure: sure !== undefined };
  if (add) wish = { add: JSON.parse(add) };
  if (rollAll !== undefined) wish = { roll_all: true };
  if (change) wish = { change, fields: fieldsOf(form) };
  if (outbox.some((tap) => JSON.stringify(tap.wish) === JSON.stringify(wish))) return;
  if (body.matches(".offline")) return toast("No connection, so that was not sent.", true);
  const seen = begunIn.get(source) ?? source.closest("[data-seen]")?.dataset.seen ?? seenAtTouch ?? now().value;
  const tap = { wish, id: newId(), seen: JSON.parse(seen) }, fromSheet = sheet.contains(source) && sheet.firstChild;
  const typed = words.map((box) => box.value);
  outbox.push(tap);
  send(tap).then((answer) => {
    const isOpen = fromSheet && fromSheet === sheet.firstChild, then = form?.dataset.then;
    begunIn.delete(source);
    if (answer.asks) return showSheet(answer.asks);
    if (answer.done) {
      for (const box of words.filter((each, at) => each.value === typed[at])) {
        box.value = box.defaultValue;
        drafts.delete(box.id);
      }
      if (add && !fromSheet && $("#find:focus")) $("#find").select();
    }
    if (isOpen && answer.done && then) openSheet(then);
    else if (isOpen && !change && (answer.done || !isForm)) closeSheet();
    // What was typed stays, and is from now on meant for the position that the refusal told of.
    else if (isOpen) delete fromSheet.dataset.seen;
    refresh();
  });
}

function send(tap) {
  const keep = () => {
    storage[here] = JSON.stringify(outbox);
    body.classList.toggle("sending", outbox.length > 0);
  };
  keep();
  return (sending = sending.then(async () => {
    let reply;
    while (!(reply = await post("/tap", { ...tap.wish, id: tap.id, seen: tap.seen }, SILENCE_MS))) {
      toast("That order is not confirmed yet. Trying again…", true);
      await pause(700);
    }
    outbox.shift();
    keep();
    const answer = reply.ok ? JSON.parse(reply.text) : { says: reply.text };
    toast(answer.says, answer.warns || !answer.done);
    return answer;
  }));
}

// Taps.

let lastTap = { at: -DOUBLE_TAP_MS };

// The second half of a double tap would land on whatever the first half brought up.
function isDoubled(event) {
  const isNear = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 24;
  return isNear && event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
}

function tapped(event) {
  const target = event.target.closest("button, [data-hex]");
  if (isDoubled(event)) return event.preventDefault();
  lastTap.at = -DOUBLE_TAP_MS;
  if (event.target === sheet && !isTyping(sheet)) closeSheet();
  if (!target) return;
  const data = target.dataset, form = target.closest("form"), box = form && $("[data-word]", form);
  const gives = target.matches("[data-order], [data-add], [data-roll-all], [data-change]");
  if (gives || data.sheet || target.matches("form .go")) {
    lastTap = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  }
  if (gives) give(target);
  else if (data.hex) tapHex(target);
  else if (data.sheet) openSheet(data.sheet, form);
  else if (data.why) toast(data.why);
  else if (data.tab) {
    aim(null);
    showTab(data.tab);
  } else if ("close" in data) closeSheet();
  else if ("zoom" in data) zoomTo(map.scrollWidth > map.clientWidth + 1 || map.scrollHeight > map.clientHeight + 1 ? 0 : scaleNow() * 1.6 + 0.3);
  else if ("threats" in data) target.ariaPressed = body.classList.toggle("threats");
  else if (data.rows) showMore(target);
  else if (data.step || "digit" in data) {
    if (data.step) box.stepUp(data.step);
    else box.value = data.digit ? (box.value + data.digit).slice(0, 5) : box.value.slice(0, -1);
    typedIn(box);
  }
}

function typedIn(box) {
  // What follows typing is a new order, however soon.
  lastTap.at = -DOUBLE_TAP_MS;
  const form = box.form;
  if (!form) return refresh();
  if (box.id && "word" in box.dataset) drafts.set(box.id, { text: box.value, seen: now().value });
  // An order is for the position in which its typing began.
  if (!isTyping(form)) begunIn.delete(form);
  else if (!begunIn.has(form) && !sheet.contains(form)) begunIn.set(form, now().value);
  if (form.elements.rows) form.elements.rows.value = "";
  if (form.dataset.show) fill(form);
}

// The stream of news.

const tabId = newId();
let stream = null, heardAt = 0, openedAt = 0, isGone = false;

function showOffline(text) {
  body.classList.toggle("offline", !!text);
  Object.assign($("#offline"), { textContent: text, hidden: !text });
}

function connect() {
  stream?.close();
  // Six open streams would block every other request to the laptop.
  if (document.hidden || isGone) return (stream = null);
  heardAt = openedAt = Date.now();
  stream = new EventSource(`${here}/events?tab=${tabId}&has=${body.dataset.version}`);
  const listen = (name, then) => stream.addEventListener(name, (event) => {
    heardAt = Date.now();
    then(JSON.parse(event.data));
  });
  listen("parts", takeParts);
  listen("beat", () => {
    if (body.matches(".offline")) refresh();
    showOffline("");
    body.classList.add("live");
  });
  listen("notice", (text) => toast(text, true));
  listen("gone", leave);
  stream.onerror = lost;
}

function leave(why) {
  isGone = true;
  stream?.close();
  body.className = "door";
  body.replaceChildren(Object.assign(document.createElement("p"), { textContent: why }), $("#toast"));
  document.title = "Hexfront";
}

const knock = () => post("/show/rule", {}, SILENCE_MS);

// An EventSource cannot say why it failed, so ask.
async function lost() {
  const failed = stream, wasRefused = failed.readyState === EventSource.CLOSED;
  failed.close();
  const reply = wasRefused && (await knock());
  if (stream !== failed || isGone) return;
  if (reply?.status === 404) return waitAtTheDoor(reply.text);
  showOffline(reply?.ok ? "This page is open too many times. Close another." : "No connection to the laptop. Trying again…");
  await pause(700);
  if (stream === failed) connect();
}

// Another game may have this one's port for a while.
async function waitAtTheDoor(why) {
  leave(why);
  while (!(await knock())?.ok) await pause(2000);
  location.reload();
}

function watchStream() {
  if (!stream || isGone) return;
  const isSilent = Date.now() - heardAt > SILENCE_MS;
  if (isSilent) showOffline("No connection to the laptop. Trying again…");
  if (isSilent || Date.now() - openedAt > RENEW_MS) connect();
}

// Starting: on the page of a link, or of the game.

if ($("#sit")) {
  $("#sit").onclick = async () => {
    const reply = await post("", { visit: $("#sit").value });
    if (reply?.ok) location.replace(reply.text);
    else toast(reply?.text ?? "No connection to the laptop. Press it again.", true);
  };
} else {
  on("pointerdown", () => (seenAtTouch = now()?.value));
  // A screen reader clicks without touching, so an earlier touch must not speak for it.
  for (const type of ["click", "pointercancel"]) on(type, () => setTimeout(() => (seenAtTouch = null)));
  on("click", tapped);
  // The keyboard stays up for the next name, and so nothing moves under the thumb.
  on("mousedown", (event) => $(TYPED_IN) && event.target.closest("main button") && event.preventDefault());
  on("focusin", (event) => event.target.id === "find" && event.target.scrollIntoView());
  addEventListener("scroll", scrolled, true);
  on("input", (event) => typedIn(event.target));
  on("keydown", (event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    else if (["Enter", " "].includes(event.key) && event.target.dataset.hex) tapped(event);
  });
  on("submit", (event) => {
    event.preventDefault();
    if (event.target.matches("[data-order], [data-change]")) give(event.target);
    else document.activeElement.blur();
  });
  // iOS ends a stream in the background without telling the page.
  on("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  sheet.onclose = sheetClosed;
  for (const type of ["touchstart", "touchmove", "touchend"]) map.addEventListener(type, pinch, { passive: false });
  new ResizeObserver(drawMap).observe(map);
  setInterval(watchStream, 500);
  outbox.forEach(send);
  showTab(body.dataset.tab);
  connect();
}
