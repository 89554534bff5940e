// A fact as coloured phrases, and its words lit in its sentence.
import { element } from "./elements.js";

/** An extraction's phrases with their references replaced, or those of the graph's fact. */
export function phrases(fact) {
  const { subject, relation, object, arguments: further } = fact.resolved ?? fact;
  return [subject, relation, object, ...further];
}

export function marks(fact) {
  return phrases(fact).flatMap((text, place) => (text ? [element("mark", ["subject", "relation"][place] ?? "object", text), " "] : []));
}

/** Offsets count code points into the document, not UTF-16 units. */
export function slicer(sentence) {
  const characters = Array.from(sentence.text);
  return (start, end) => characters.slice(start - sentence.start, end - sentence.start).join("");
}

export function litText(sentence, fact) {
  const { subject = [], relation = [], object = [], arguments: further = [] } = fact?.spans ?? {};
  const spans = Object.entries({ subject, relation, object: object.concat(...further) })
    .flatMap(([role, list]) => list.map((span) => [...span, role]))
    .sort((a, b) => a[0] - b[0]);
  const [slice, parts] = [slicer(sentence), []];
  let place = sentence.start;
  for (const [start, end, role] of spans) {
    parts.push(slice(place, start), element("mark", role, slice(Math.max(start, place), end)));
    place = Math.max(place, end);
  }
  return [...parts, slice(place, sentence.end)];
}
