"use strict";

const REASONS = {
  complete: "it is complete",
  unsure: "no rewrite was sure enough",
  no_history: "there is no earlier turn",
  payload: "it is a payload",
  blank: "it is blank",
  too_long: "it is too long",
  form: "a form is active",
  free_text: "the bot asked for free text",
  correction: "the rewrites file says so",
  protected: "it holds a protected phrase",
  kind_off: "that kind of rewrite is off",
  error: "the resolver failed",
};
const log = document.getElementById("log");
const input = document.getElementById("message");
const token = new URLSearchParams(location.search).get("token");
let conversation;

function restart() {
  const sender = "page-" + crypto.getRandomValues(new Uint32Array(3)).join("-");
  conversation = { sender, turns: [], queue: Promise.resolve() };
  log.replaceChildren();
  input.focus();
}

function add(parent, tag, className, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

// Text in which words can be marked. Offsets count code points, as the resolver's do.
class Passage {
  constructor(element, text) {
    Object.assign(this, { element, text, characters: [...text], marked: new Set() });
    element.textContent = text;
  }

  mark(start, end) {
    for (let offset = start; offset < end; offset++) this.marked.add(offset);
    const runs = [];
    this.characters.forEach((character, offset) => {
      const isMarked = this.marked.has(offset);
      if (runs.at(-1)?.isMarked !== isMarked) runs.push({ isMarked, text: "" });
      runs.at(-1).text += character;
    });
    this.element.replaceChildren();
    for (const run of runs) add(this.element, run.isMarked ? "mark" : "span", "", run.text);
  }
}

function markExactly(turn, source) {
  let start = source.start;
  for (const passage of turn ?? []) {
    const end = start + source.end - source.start;
    if (start >= 0 && passage.characters.slice(start, end).join("") === source.text) {
      passage.mark(start, end);
      return true;
    }
    start -= passage.characters.length + 1;
  }
  return false;
}

// The resolver may have skipped replies, and Rasa splits one at blank lines, so offsets can miss.
function markSource(turns, source) {
  if (markExactly(turns.at(source.turn), source)) return;
  const holder = turns.flat().reverse().find((passage) => passage.text.includes(source.text));
  if (!holder) return;
  const start = [...holder.text.slice(0, holder.text.indexOf(source.text))].length;
  holder.mark(start, start + source.end - source.start);
}

function verdict({ applied, confidence, edits, reason }) {
  const sureness = confidence === null ? "" : ` · confidence ${confidence.toFixed(2)}`;
  if (!edits.length) return `Left as typed: ${REASONS[reason] ?? "see its reason"} (${reason})${sureness}`;
  const kinds = [...new Set(edits.map((edit) => edit.kind))].join(", ");
  return `${applied ? "Rewritten" : "Not applied (shadow)"}: ${kinds}${sureness}`;
}

// Returns the passage that later messages copy from.
function showResolution(box, resolution, typed, turns) {
  box.replaceChildren();
  box.classList.toggle("applied", Boolean(resolution?.applied));
  const rewrite = resolution?.edits.length && new Passage(add(box, "div", "rewrite text"), resolution.rewrite);
  add(box, "div", "verdict", resolution ? verdict(resolution) : "The resolver did not see this message.");
  let shift = 0;
  for (const edit of resolution?.edits ?? []) {
    const length = [...edit.text].length;
    rewrite.mark(edit.start + shift, edit.start + shift + length);
    shift += length - (edit.end - edit.start);
    for (const source of edit.sources) markSource(turns, source);
  }
  return rewrite || typed;
}

function showReply(exchange, messages) {
  if (!messages.length) return [];
  const reply = add(exchange, "div", "reply");
  const passages = [];
  for (const { text, buttons, recipient_id, ...rest } of messages) {
    if (text) passages.push(new Passage(add(reply, "div", "text"), String(text)));
    for (const { title, payload } of buttons ?? []) {
      const button = add(reply, "button", "text");
      button.addEventListener("click", () => send(String(payload ?? title)));
      passages.push(new Passage(button, String(title)));
    }
    if (Object.keys(rest).length) add(reply, "div", "verdict text", JSON.stringify(rest));
  }
  return passages;
}

async function post(sender, message) {
  const query = new URLSearchParams({ resolution: "true", ...(token && { token }) });
  const address = location.pathname.replace(/chat\/?$/, "webhook?" + query);
  const headers = { "Content-Type": "application/json" };
  const answer = await fetch(address, { method: "POST", headers, body: JSON.stringify({ sender, message }) });
  const body = await answer.json();
  if (!answer.ok) throw new Error(body.error ?? answer.statusText);
  return body;
}

function send(message) {
  const { sender, turns } = conversation;
  const exchange = add(log, "section", "exchange");
  const typed = new Passage(add(exchange, "div", "typed text"), message);
  const box = add(exchange, "div", "resolution", "…");
  log.scrollTop = log.scrollHeight;
  // One at a time, so that a burst reaches the bot in the order in which it was typed.
  conversation.queue = conversation.queue.then(async () => {
    try {
      const { messages, resolution } = await post(sender, message);
      turns.push([showResolution(box, resolution, typed, turns)]);
      const reply = showReply(exchange, messages);
      if (reply.length) turns.push(reply);
    } catch (error) {
      box.classList.add("failed");
      box.replaceChildren();
      add(box, "div", "verdict", `No answer: ${error.message}`);
    }
    log.scrollTop = log.scrollHeight;
  });
}

document.getElementById("form").addEventListener("submit", (event) => {
  event.preventDefault();
  if (input.value.trim()) send(input.value.trim());
  input.value = "";
});
document.getElementById("restart").addEventListener("click", restart);
restart();
