// A sentence with its route and its facts; the chosen fact's words are lit.

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function litText(sentence, fact) {
  const characters = Array.from(sentence.text); // offsets count code points, not UTF-16 units
  const { subject = [], relation = [], object = [], arguments: further = [] } = fact?.spans ?? {};
  const spans = Object.entries({ subject, relation, object: object.concat(...further) })
    .flatMap(([role, list]) => list.map(([start, end]) => [start - sentence.start, end - sentence.start, role]))
    .sort((a, b) => a[0] - b[0]);
  const slice = (start, end) => characters.slice(start, end).join("");
  const parts = [];
  let place = 0;
  for (const [start, end, role] of spans) {
    parts.push(slice(place, start), element("mark", role, slice(Math.max(start, place), end)));
    place = Math.max(place, end);
  }
  return [...parts, slice(place)];
}

function factButton(fact) {
  const phrases = [["subject", fact.subject], ["relation", fact.relation]];
  phrases.push(...[fact.object, ...fact.arguments].filter(Boolean).map((text) => ["object", text]));
  const notes = [fact.confidence.toFixed(2), fact.negated && "negated", fact.implied && "words supplied"];
  const button = element("button", "", ...phrases.flatMap(([role, text]) => [element("mark", role, text), " "]));
  button.append(element("span", "note", notes.filter(Boolean).join(", ")));
  if (!fact.asserted) {
    const reasons = fact.context.map(({ kind, text }) => `${kind} (“${text}”)`).join(", ");
    button.append(element("span", "reason", `Not asserted: ${reasons}`));
  }
  return button;
}

export function sentenceItem(sentence, error) {
  const text = element("span", "text");
  const buttons = sentence.extractions.map(factButton);
  const choose = (chosen) => {
    text.replaceChildren(...litText(sentence, sentence.extractions[chosen]));
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === chosen));
  };
  buttons.forEach((button, index) => {
    for (const event of ["click", "focus", "mouseenter"]) button.addEventListener(event, () => choose(index));
  });
  choose(0);
  const parser = sentence.parser ? ` · ${sentence.parser} parser` : "";
  const route = element("span", "route", sentence.route.join(" → ") + parser || "not read");
  const facts = buttons.length
    ? element("ul", "facts", ...buttons.map((button) => element("li", "", button)))
    : element("span", error ? "error" : "note", error ?? "No facts.");
  return element("li", "", element("p", "sentence", route, text), facts);
}
