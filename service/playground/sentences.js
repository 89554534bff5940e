// The sentences, a page at a time. Each is a row: its text, and under it a column of facts for each method.
import { button, byId, count, element } from "./elements.js";
import { litText, marks, phrases, slicer } from "./facts.js";

const PAGE = 200;
const LISTED_FAILURES = 5;
let rows = [];

const identity = (fact) => JSON.stringify([phrases(fact), fact.asserted]);

function rowsOf(replies) {
  const causes = replies.map(({ errors }) => new Map(errors.map((error) => [error.index, error.detail])));
  return replies[0].sentences.map((sentence, index) => {
    const found = replies.map((reply) => new Set(reply.sentences[index].extractions.map(identity)));
    const sides = replies.map((reply, side) => ({
      ...reply.sentences[index],
      error: causes[side].get(index),
      isOwn: (fact) => !found.every((facts) => facts.has(identity(fact))),
    }));
    const differs = sides.some((side) => side.extractions.some(side.isOwn));
    return { index, sentence, sides, differs, failed: sides.find((side) => side.error)?.error, all: true };
  });
}

function factButton(fact, isOwn) {
  const notes = [`${Math.round(100 * fact.confidence)}%`, fact.negated && "negated", fact.implied && "words supplied"];
  const note = element("span", "note", notes.filter(Boolean).join(", "));
  note.title = "Confidence: the chance that a reader calls this fact right";
  const reasons = fact.context.map(({ kind, text }) => `${kind} (“${text}”)`).join(", ");
  const reason = !fact.asserted && element("span", "reason", `Not asserted: ${reasons}`);
  return element("button", isOwn ? "own" : "", ...marks(fact), note, isOwn && element("span", "badge", "only here"), reason);
}

function column(side, light) {
  const route = element("span", "route", side.route.join(" → ") || "not read", side.parser && `, ${side.parser} parser`);
  route.title = "Route: the extractors that ran, and whose parse they used";
  const facts = side.extractions.map((fact) => {
    const own = factButton(fact, side.isOwn(fact));
    own.onclick = own.onfocus = own.onmouseenter = () => light(fact, own);
    return element("li", "", own);
  });
  const nothing = side.error ? element("p", "warning", `Failed: ${side.error}.`) : element("p", "note", "No facts.");
  return element("div", "", route, facts.length ? element("ul", "facts", ...facts) : nothing);
}

function references(sentence) {
  const slice = slicer(sentence);
  const pairs = sentence.mentions.map(({ start, end, entity }) => [slice(start, end).replace(/\s+/g, " "), entity]);
  const resolved = pairs.filter(([words, entity]) => words.toLowerCase() !== entity.toLowerCase());
  return resolved.length && element("p", "references", ...resolved.map((pair) => element("span", "", pair.join(" → "))));
}

function rowItem({ index, sentence, sides, differs }) {
  const text = element("p", "sentence", ...litText(sentence, sentence.extractions[0]));
  const light = (fact, chosen) => {
    text.replaceChildren(...litText(sentence, fact));
    text.scrollTop = text.querySelector(".relation, mark")?.offsetTop - 24; // a long one scrolls within its box
    item.querySelectorAll("button").forEach((own) => (own.ariaPressed = own === chosen));
  };
  const columns = element("div", "columns", ...sides.map((side) => column(side, light)));
  const item = element("li", differs ? "differs" : "", text, references(sentence), columns);
  return Object.assign(item, { id: `sentence-${index}`, tabIndex: -1 });
}

function showPage(page) {
  const kept = rows.filter((row) => row[byId("filter").value]);
  const pages = Array.from({ length: Math.ceil(kept.length / PAGE) }, (_, number) => number * PAGE);
  byId("page").replaceChildren(...pages.map((first) => new Option(`${first + 1} to ${Math.min(first + PAGE, kept.length)}`)));
  byId("page").selectedIndex = page;
  byId("page-field").hidden = pages.length < 2;
  const items = kept.slice(page * PAGE, (page + 1) * PAGE).map(rowItem);
  const next = button("", () => (showPage(page + 1), byId("reading").scrollIntoView()), "Next sentences");
  byId("sentences").replaceChildren(...items, ...(page + 1 < pages.length ? [element("li", "", next)] : []));
}

/** `place` is that of the extraction to light, if any. */
export function goToSentence(index, place) {
  if (!byId(`sentence-${index}`)) {
    byId("filter").value = "all";
    showPage(Math.floor(index / PAGE));
  }
  const item = byId(`sentence-${index}`);
  item.scrollIntoView();
  (item.querySelectorAll("button")[place] ?? item).focus();
}

function listFailures(failed) {
  const items = failed.slice(0, LISTED_FAILURES).map(({ index, failed: cause }) => {
    return element("li", "", button("link", () => goToSentence(index), `Sentence ${index + 1}`), ` failed: ${cause}.`);
  });
  const showAll = () => ((byId("filter").value = "failed"), showPage(0));
  const all = button("link", showAll, `Show all ${count(failed.length, "failed sentence")}`);
  byId("failures").replaceChildren(...items, ...(failed.length > LISTED_FAILURES ? [element("li", "", all)] : []));
}

export function showSentences(replies) {
  rows = rowsOf(replies);
  const [differing, failed] = ["differs", "failed"].map((kind) => rows.filter((row) => row[kind]));
  for (const option of byId("filter").options) option.disabled = !rows.some((row) => row[option.value]);
  if (byId("filter").selectedOptions[0].disabled) byId("filter").value = "all";
  byId("filter-field").hidden = !differing.length && !failed.length;
  const names = replies.map(({ method, threshold }) => (threshold === null ? method : `${method} at ${threshold}`));
  byId("headings").replaceChildren(...names.map((name) => element("h2", "", name)));
  listFailures(failed);
  showPage(0);
  return { differing: differing.length, failed: failed.length };
}

byId("filter").onchange = () => showPage(0);
byId("page").onchange = () => showPage(byId("page").selectedIndex);
