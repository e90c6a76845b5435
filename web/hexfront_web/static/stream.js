// The stream of news from the laptop, which is opened again whenever it breaks or falls silent.
import { $, knock, newId, pause, SILENCE_MS, toast } from "./laptop.js";
import { refresh } from "./lists.js";

const RENEW_MS = 45000;
const NO_CONNECTION = "No connection to the laptop. Trying again…";

const body = document.body, tabId = newId();
let stream = null, heardAt = 0, openedAt = 0, isGone = false, takeParts;

export function listen(onParts) {
  takeParts = onParts;
  // iOS ends a stream in the background without telling the page.
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  setInterval(watchStream, 500);
  connect();
}

function showOffline(text) {
  body.classList.toggle("offline", !!text);
  Object.assign($("#offline"), { textContent: text, hidden: !text });
}

function connect() {
  stream?.close();
  // Six open streams would block every other request to the laptop.
  if (document.hidden || isGone) return (stream = null);
  heardAt = openedAt = Date.now();
  stream = new EventSource(`${location.pathname}/events?tab=${tabId}&has=${body.dataset.version}`);
  const on = (name, then) => stream.addEventListener(name, (event) => {
    heardAt = Date.now();
    then(JSON.parse(event.data));
  });
  on("parts", takeParts);
  on("beat", () => {
    if (body.matches(".offline")) refresh();
    showOffline("");
    body.classList.add("live");
  });
  on("notice", (text) => toast(text, true));
  on("gone", leave);
  stream.onerror = lost;
}

function leave(why) {
  isGone = true;
  stream?.close();
  body.className = "door";
  body.replaceChildren(Object.assign(document.createElement("p"), { textContent: why }), $("#notices"));
  document.title = "Hexfront";
}

// An EventSource cannot say why it failed, so ask.
async function lost() {
  const failed = stream, wasRefused = failed.readyState === EventSource.CLOSED;
  failed.close();
  const reply = wasRefused && (await knock());
  if (stream !== failed || isGone) return;
  if (reply?.status === 404) return waitAtTheDoor(reply.text);
  showOffline(reply?.ok ? "This page is open too many times. Close another." : NO_CONNECTION);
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
  if (isSilent) showOffline(NO_CONNECTION);
  if (isSilent || Date.now() - openedAt > RENEW_MS) connect();
}
