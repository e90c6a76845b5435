// Lists and previews: a data-show form keeps its data-filled element drawn from what is typed.
import { $, all, now, pause, post, turnOf } from "./laptop.js";
import { changing, swap } from "./swap.js";

export const fieldsOf = (form) => (form ? Object.fromEntries(new FormData(form)) : {});
export const wordsOf = (root) => all("[data-word]", root);
export const orderOf = (form) => [form.dataset.order, ...wordsOf(form).map((box) => box.value)].join(" ").trim();
export const isTyping = (root) => wordsOf(root).some((box) => box.offsetParent && box.value !== box.defaultValue);

// What was typed, by the id of its box, for when a box goes and comes back in the same turn.
export const drafts = new Map();
const filling = new Map();

export function refresh() {
  if (!now()) return;
  for (const [id, { text, seen }] of drafts) {
    const box = document.getElementById(id);
    const isStillMeant = box?.closest("dialog") || turnOf(seen) === turnOf(now().value);
    if (box && !box.value && isStillMeant) box.value = text;
  }
  all("[data-show]").filter((form) => form.offsetParent).forEach(fill);
}

// One request at a time for each form, and then one more if it has changed meanwhile.
export async function fill(form) {
  if (filling.has(form)) return filling.set(form, true);
  const target = $("[data-filled]", form), first = $("[data-word]", form);
  filling.set(form, false);
  const fields = { ...fieldsOf(form), order: orderOf(form) };
  const reply = first?.value === "" ? { ok: true, text: "" } : await post("/show/" + form.dataset.show, { fields });
  if (reply?.ok) {
    const wasEmpty = !target.firstChild;
    changing(() => swap(target, reply.text));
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

export function showMore(button) {
  if (button.form.elements.rows.value === button.dataset.rows) return;
  button.form.elements.rows.value = button.dataset.rows;
  fill(button.form);
}

export function scrolled({ target }) {
  const more = $("[data-rows]", target);
  if (more?.offsetParent && more.getBoundingClientRect().top < innerHeight + 200) showMore(more);
}

// Nobody can scroll a television, so what is too long for it turns its own pages.
export function turnPages() {
  for (const list of all("section").filter((each) => each.scrollHeight > each.clientHeight + 8)) {
    const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
    list.scrollTo({ top: isAtEnd ? 0 : list.scrollTop + list.clientHeight * 0.85, behavior: "smooth" });
  }
}
