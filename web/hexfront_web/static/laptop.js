// Asking the laptop, telling the player, and what the browser remembers.

export const SILENCE_MS = 4000;

export const $ = (query, root = document) => root.querySelector(query);
export const all = (query, root = document) => [...root.querySelectorAll(query)];
export const pause = (ms) => new Promise((done) => setTimeout(done, ms));
// Plain HTTP has no crypto.randomUUID.
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// What the page shows of the game, and which turn of it that is.
export const now = () => $("#now");
export const turnOf = (seen) => String(JSON.parse(seen).turn_key);

// A browser that blocks cookies blocks these too, and then forgets everything on a reload.
export function storage(name) {
  try {
    return window[name] ?? {};
  } catch {
    return {};
  }
}

// Null if there was no answer.
export async function post(path, content, ms = 15000, page = location.pathname) {
  try {
    const options = { method: "POST", body: JSON.stringify(content), signal: AbortSignal.timeout(ms) };
    const reply = await fetch(page + path, options);
    // A reverse proxy answers so for a server that is down.
    if ([502, 503, 504].includes(reply.status)) return null;
    return { ok: reply.ok, status: reply.status, text: await reply.text() };
  } catch {
    return null;
  }
}

export const knock = (page) => post("/show/rule", {}, SILENCE_MS, page);

let toastTimer;

export function toast(text = "", warns = false) {
  const box = $("#toast");
  Object.assign(box, { textContent: text, hidden: !text, className: warns ? "warning" : "" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 2500 + 45 * text.length);
}
