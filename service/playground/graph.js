// The service's graph of the text: all of it, or what is said of one entity. Nothing is merged here.
import { draw } from "./drawing.js";
import { button, byId, count, element } from "./elements.js";
import { litText, marks, phrases } from "./facts.js";

const DRAWN_FACTS = 1000;
const LISTED_NODES = 12;
const ZOOM_STEP = 1.25;
let sentences, facts, nodes, goToSentence, method;
let undrawn; // the facts to draw once the figure is showing

function drawWhenShowing() {
  if (!undrawn || !byId("graph").offsetWidth) return;
  byId("drawing").style.zoom = 1;
  const start = draw(byId("drawing"), undrawn.slice(0, DRAWN_FACTS), nodes, chooseNode, (fact) => tell([statement(fact)]));
  undrawn = undefined;
  byId("viewport").scrollTo(0, start?.offsetTop - byId("viewport").clientHeight / 2);
}

function showFacts(chosen, hint) {
  const cut = chosen.length > DRAWN_FACTS ? `The first ${DRAWN_FACTS} of ` : "";
  const legend = "Dashed ones are not asserted, and those of an unresolved pronoun are left out.";
  byId("graph").querySelector("figcaption").textContent = `${cut}${count(chosen.length, "fact")} by ${method}. ${legend} ${hint}`;
  undrawn = chosen;
  drawWhenShowing();
}

/** The place of the sentence's extraction that shares most words with a fact. */
function closest(sentence, fact) {
  const words = (own) => new Set(phrases(own).join(" ").toLowerCase().split(" "));
  const wanted = words(fact);
  const likeness = sentence.extractions.map(words).map((own) => own.intersection(wanted).size / own.union(wanted).size);
  return likeness.indexOf(Math.max(...likeness));
}

function statement(fact) {
  const sources = fact.sentences.map((index) => {
    const [sentence, place] = [sentences[index], closest(sentences[index], fact)];
    const link = button("link", () => goToSentence(index, place), `Sentence ${index + 1}`);
    return element("blockquote", "", link, ": ", ...litText(sentence, sentence.extractions[place]));
  });
  return element("div", "statement", ...marks(fact), !fact.asserted && element("span", "reason", "Not asserted"), ...sources);
}

function tell(parts) {
  byId("about").replaceChildren(...parts);
  byId("about").scrollTop = 0;
  if (parts.length) byId("about").scrollIntoView({ block: "nearest" });
}

function chooseNode(node) {
  const own = facts.filter((fact) => [fact.subject_id, fact.object_id, ...fact.links].includes(node.id));
  const notes = [node.type?.toLowerCase(), node.aliases.length && `also “${node.aliases.join("”, “")}”`].filter(Boolean);
  const heading = element("h2", "", node.name, " ", element("span", "note", notes.join(", ")));
  clearSearch(false);
  tell([heading, ...own.map(statement)]);
  showFacts(own, "");
  byId("graph").scrollIntoView({ block: "nearest" });
  byId("whole").focus({ preventScroll: true }); // what had the focus is gone
}

function clearSearch(isWhole) {
  byId("find").value = "";
  byId("found").replaceChildren();
  byId("whole").hidden = isWhole;
}

function showWhole() {
  clearSearch(true);
  tell([]);
  showFacts(facts, "Choose an entity for all that is said of it, or a relation for its sentence.");
}

function search() {
  const wanted = byId("find").value.trim().toLowerCase();
  const isFound = (node) => wanted && [node.name, ...node.aliases].some((name) => name.toLowerCase().includes(wanted));
  const found = [...nodes.values()].filter(isFound).sort((a, b) => a.name.length - b.name.length);
  const choices = found.slice(0, LISTED_NODES).map((node) => button("", () => chooseNode(node), node.name));
  byId("found").replaceChildren(...choices, wanted && !found.length ? "No entity has that name." : "");
}

function zoom(factor) {
  byId("drawing").style.zoom = Math.min(Math.max(byId("drawing").style.zoom * factor, 0.2), 2);
}

export function showGraph(reply, goTo) {
  ({ sentences, method } = reply);
  [facts, goToSentence] = [reply.graph?.facts ?? [], goTo];
  nodes = new Map(reply.graph?.nodes.map((node) => [node.id, node]));
  showWhole();
  if (!reply.graph) byId("graph").querySelector("figcaption").textContent = "The text is too long for a graph here: use hybrid-openie merge.";
}

byId("whole").onclick = showWhole;
byId("find").oninput = search;
byId("find").onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault(); // or it would also press the button that gets the focus
  byId("found").querySelector("button")?.click();
};
byId("zoom-in").onclick = () => zoom(ZOOM_STEP);
byId("zoom-out").onclick = () => zoom(1 / ZOOM_STEP);
new ResizeObserver(() => requestAnimationFrame(drawWhenShowing)).observe(byId("graph"));
