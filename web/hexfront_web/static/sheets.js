// The sheet that is open. It follows the game, or closes and says why.
import { $, all, now, post, SILENCE_MS, toast, turnOf } from "./laptop.js";
import { fieldsOf, refresh } from "./lists.js";
import { changing, swap } from "./swap.js";

export const sheet = $("#sheet");
// What was typed in a tall sheet that closed unsaved, by its address.
const unsaved = new Map();
let opened = null, hasOwnHistory = false, requests = 0;

const boxes = () => all("input:not([type=hidden], [type=search]), textarea", sheet);
const valueOf = (box) => (box.type === "checkbox" ? box.checked : box.value);
export const isEdited = () => boxes().some((box) => valueOf(box) !== (box.type === "checkbox" ? box.defaultChecked : box.defaultValue));

function keepEdits() {
  if (opened && $(".tall.still", sheet) && isEdited()) unsaved.set(opened.address, boxes().map(valueOf));
}

export function forgetEdits() {
  unsaved.delete(opened?.address);
  all("form", sheet).forEach((form) => form.reset());
}

export function showSheet(html, request = {}) {
  keepEdits();
  changing(() => {
    document.body.append($("#notices"));
    sheet.innerHTML = `<div>${html}</div>`;
    // The map stays in reach while a move is aimed.
    const isModal = !$(".aim", sheet);
    if (sheet.open && isModal !== sheet.matches(":modal")) sheet.close();
    if (!sheet.open) sheet[isModal ? "showModal" : "show"]();
    // Only inside an open dialog do they show above it.
    if (isModal) sheet.append($("#notices"));
    sheet.scrollTop = 0;
  });
  opened = { ...request, turn: turnOf(now().value) };
  unsaved.get(opened.address)?.forEach((value, at) => (boxes()[at][typeof value === "boolean" ? "checked" : "value"] = value));
  // So that Back closes the sheet, and does not leave the game.
  if (!hasOwnHistory) history.pushState(null, "");
  hasOwnHistory = true;
  refresh();
}

export async function openSheet(address, form) {
  const [name, query] = address.split("?"), mine = ++requests;
  const fields = { ...fieldsOf(form?.dataset.show && form), ...Object.fromEntries(new URLSearchParams(query)) };
  const reply = await post("/show/" + name, { fields }, SILENCE_MS);
  if (mine !== requests) return;
  if (reply?.ok) showSheet(reply.text, { address, name, fields });
  else toast(reply?.text ?? "No connection.", true);
}

export function closeSheet(why) {
  requests++;
  if (!opened) return;
  keepEdits();
  opened = null;
  changing(() => {
    document.body.append($("#notices"));
    sheet.close();
    sheet.replaceChildren();
  });
  sheet.dispatchEvent(new Event("gone"));
  if (why) toast(why, true);
  refresh();
}

export async function followGame() {
  const following = opened;
  if (!following) return;
  if ($(".passing", sheet) && following.turn !== turnOf(now().value) && (!isEdited() || $(".aim", sheet))) {
    const isOwnDoing = document.body.matches(".sending");
    return closeSheet(isOwnDoing ? "" : "The game has moved on, so that was closed.");
  }
  if ($(".still", sheet)) return;
  const mine = (following.latest = {}), reply = await post("/show/" + following.name, { fields: following.fields });
  if (following !== opened || following.latest !== mine) return;
  if (reply?.status === 409) closeSheet(document.body.matches(".sending") ? "" : reply.text);
  else if (reply?.ok) changing(() => swap(sheet.firstChild, reply.text));
  refresh();
}

export function wentBack() {
  hasOwnHistory = false;
  const inner = $("header [data-sheet]", sheet);
  if (inner) openSheet(inner.dataset.sheet);
  else if (opened) closeSheet();
  // The entry was that of a sheet which has closed since, so Back is still to be obeyed.
  else history.back();
}
