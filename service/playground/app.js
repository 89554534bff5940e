// Runs what the form asks for, and says whether the results below it are current.
import { byId, count } from "./elements.js";
import { showGraph } from "./graph.js";
import { looksLikeHtml, textOfHtml } from "./markup.js";
import { goToSentence, showSentences } from "./sentences.js";
import { extract } from "./service.js";
import { choices, remember, requests } from "./settings.js";
import { offer } from "./takeaway.js";

let running; // the work under way: what it asked, and how to stop it
let shown; // what is on the page: its text, and the status that sums it up

function setStatus(state, message) {
  Object.assign(byId("status"), { className: state, textContent: message });
  byId("results").inert = state !== "done";
  byId("results").ariaBusy = state === "running";
}

function showStatus() {
  byId("markup").hidden = !looksLikeHtml(byId("text").value);
  if (running) setStatus("running", "Extracting…");
  else if (shown?.text === byId("text").value) setStatus("done", shown.summary);
  else if (shown) setStatus("stale", "The text has changed. Press Extract, or Ctrl+Enter.");
}

function showView(view) {
  byId("results").dataset.view = view;
  for (const tab of byId("views").children) tab.ariaPressed = tab.value === view;
}

function show(bodies, replies, key) {
  byId("results").hidden = !replies[0].sentences.length;
  byId("results").classList.toggle("comparing", replies.length > 1);
  replies.forEach((reply, side) => choices[side].showThreshold(choices[side].threshold ?? reply.threshold));
  const { differing, failed } = showSentences(replies);
  showGraph(replies[0], (...place) => {
    showView("sentences");
    goToSentence(...place);
  });
  offer(bodies, replies, Boolean(key));
  const facts = replies.map(({ sentences }) => count(sentences.flatMap((own) => own.extractions).length, "fact"));
  const summary = [
    `${facts.join(" and ")} in ${count(replies[0].sentences.length, "sentence")}.`,
    replies.length > 1 && `The methods differ on ${count(differing, "sentence")}.`,
    failed > 0 && `${count(failed, "sentence")} could not be read.`,
  ];
  shown = { text: bodies[0].text, summary: summary.filter(Boolean).join(" ") };
}

async function run() {
  const [bodies, key] = [requests(), byId("key").value];
  const asked = JSON.stringify([bodies, key]);
  if (asked === running?.asked) return;
  running?.abort();
  const { signal } = (running = Object.assign(new AbortController(), { asked }));
  showStatus();
  try {
    const replies = [];
    for (const body of bodies) replies.push(await extract(replies.length ? body : { ...body, graph: true }, key, signal));
    if (signal.aborted) return;
    show(bodies, replies, key);
  } catch (failure) {
    if (signal.aborted) return;
    [shown, byId("results").hidden] = [undefined, true];
    if (failure.status === 401) byId("key-field").hidden = false;
    setStatus("failed", failure.message);
  }
  running = undefined;
  showStatus();
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  run();
};
byId("form").onchange = ({ target }) => target.matches("#text, #key") || run();
byId("text").oninput = showStatus;
byId("text").onkeydown = (event) => event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || byId("form").requestSubmit();
byId("markup").querySelector("button").onclick = () => {
  byId("text").value = textOfHtml(byId("text").value);
  run();
};
for (const tab of byId("views").children) tab.onclick = () => showView(tab.value);
// A phone may end a hidden page without any other event.
document.onvisibilitychange = window.onpagehide = remember;
run();
