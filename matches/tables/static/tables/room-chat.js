// Sends what is typed in the waiting room's chat. The page's socket brings it back, with everybody else's.
import { newId } from "../table/connection.js";
import { byId } from "../table/dom.js";
import { request } from "../table/requests.js";

const input = /** @type {HTMLInputElement} */ (byId("chat-text"));
const problem = byId("chat-problem");
let draft = { id: "", text: "" };

input.form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = input.value;
  if (!text.trim()) return;
  // The same words keep their id until they are through, so that sending them again can't say them twice.
  if (draft.text !== text) draft = { id: newId(), text };
  try {
    await request(input.form?.dataset.url ?? "", draft);
    [draft, problem.hidden] = [{ id: "", text: "" }, true];
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
  } catch (error) {
    [problem.textContent, problem.hidden] = [/** @type {Error} */ (error).message, false];
  }
});

// Until now, sending would have reloaded the page and lost the words.
for (const control of input.form?.elements ?? []) control.removeAttribute("disabled");
