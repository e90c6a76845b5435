// The page of a link, and of a refusal. A browser that still has a seat goes back to it.
import { $, knock, post, storage, toast } from "./laptop.js";

const sit = $("#sit"), seat = storage("localStorage").seat;

if (sit) {
  sit.onclick = async () => {
    const reply = await post("", { visit: sit.value });
    if (reply?.ok) location.replace(reply.text);
    else toast(reply?.text ?? "No connection to the laptop. Press it again.", true);
  };
} else if (seat && seat !== location.pathname && (await knock(seat))?.ok) {
  location.replace(seat);
}
