// Giving orders. Each is sent again, with its id, until the laptop answers or the player cancels it.
import { $, newId, now, pause, post, SILENCE_MS, storage, toast } from "./laptop.js";
import { drafts, fieldsOf, fill, isTyping, orderOf, refresh, wordsOf } from "./lists.js";
import { closeSheet, forgetEdits, openSheet, sheet, showSheet } from "./sheets.js";

const SLOW_MS = 900;

const kept = storage("sessionStorage"), outbox = JSON.parse(kept[location.pathname] ?? "[]");
// An order is for the position in which its typing began.
const begunIn = new WeakMap();
let sending = Promise.resolve();

export function typedIn(box) {
  const form = box.form;
  if (!form) return refresh();
  if (box.id && "word" in box.dataset) drafts.set(box.id, { text: box.value, seen: now().value });
  if (!isTyping(form)) begunIn.delete(form);
  else if (!begunIn.has(form) && !sheet.contains(form)) begunIn.set(form, now().value);
  if (form.elements.rows && box.type === "search") form.elements.rows.value = "";
  if (form.dataset.show) fill(form);
}

function wishOf(source, form) {
  const { order, add, rollAll, sure, change } = source.dataset;
  if (add) return { add: JSON.parse(add) };
  if (rollAll !== undefined) return { roll_all: true };
  if (change) return { change, fields: fieldsOf(form) };
  return { order: source === form ? orderOf(form) : order, sure: sure !== undefined };
}

export async function give(source, seenAtTouch) {
  const form = source.closest("form"), words = source === form ? wordsOf(form) : [];
  const fromSheet = sheet.contains(source) && sheet.firstChild, wish = wishOf(source, form);
  if (words.some((box, at) => !box.value && words[at + 1]?.value)) return toast("Fill in the first box too.", true);
  if (document.body.matches(".offline")) return toast("No connection, so that was not sent.", true);
  // A second figure from the list, or a line typed again, is a second order. Any other is impatience.
  const canRepeat = !fromSheet && (wish.add || words.length);
  if (!canRepeat && outbox.some((tap) => JSON.stringify(tap.wish) === JSON.stringify(wish))) return;

  const seen = begunIn.get(source) ?? source.closest("[data-seen]")?.dataset.seen ?? seenAtTouch ?? now().value;
  const typed = words.map((box) => box.value), button = source === form ? $(".go, .grow", form) : source;
  const label = [button.textContent.trim(), ...typed].join(" ").slice(0, 40);
  const tap = { wish, label, id: newId(), seen: JSON.parse(seen) };
  begunIn.delete(source);
  // The boxes are emptied now, or what is typed next would be added to what has gone.
  if (!fromSheet) fillIn(words, words.map((box) => box.defaultValue));
  if (wish.add && !fromSheet) $("#find:focus")?.setSelectionRange(0, 999);
  outbox.push(tap);

  const answer = await send(tap), isOpen = fromSheet && fromSheet === sheet.firstChild;
  if (answer.asks) return showSheet(answer.asks);
  if (answer.done && fromSheet) words.forEach((box) => drafts.delete(box.id));
  if (!answer.done && !fromSheet && !isTyping(form ?? source)) fillIn(words, typed);
  if (isOpen && answer.done) forgetEdits();
  if (isOpen && answer.done && form?.dataset.then) openSheet(form.dataset.then);
  else if (isOpen && !wish.change && (answer.done || source !== form)) closeSheet();
  refresh();
}

function fillIn(boxes, values) {
  boxes.forEach((box, at) => {
    box.value = values[at];
    drafts.delete(box.id);
  });
}

function showOutbox() {
  kept[location.pathname] = JSON.stringify(outbox);
  document.body.classList.toggle("sending", outbox.length > 0);
  $("#unsent span").textContent = `Waiting to be sent: ${outbox.map((tap) => tap.label).join(", ")}`;
  if (!outbox.length) $("#unsent").hidden = true;
}

function send(tap) {
  showOutbox();
  setTimeout(() => outbox.includes(tap) && ($("#unsent").hidden = false), SLOW_MS);
  return (sending = sending.then(async () => {
    let reply;
    while (outbox.includes(tap) && !(reply = await post("/tap", { ...tap.wish, id: tap.id, seen: tap.seen }, SILENCE_MS))) {
      await pause(700);
    }
    if (!reply) return {};
    if (outbox[0] === tap) outbox.shift();
    showOutbox();
    const answer = reply.ok ? JSON.parse(reply.text) : { says: reply.text };
    if (answer.says || !answer.done) toast(answer.says, answer.warns || !answer.done);
    return answer;
  }));
}

export function cancelUnsent() {
  outbox.length = 0;
  showOutbox();
  toast("Cancelled. If it had reached the laptop already, the page will show that.");
}

export const sendUnsent = () => outbox.forEach(send);
