// The facts as a graph: subjects on the left, objects on the right, and a row for each fact so that labels never collide.

const SHOWN_FACTS = 40;
const [WIDTH, ROW, NODE_WIDTH, NODE_HEIGHT, TOP] = [520, 42, 150, 28, 24];

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

function label(text, longest, attributes) {
  const characters = Array.from(text);
  const shown = characters.length > longest ? characters.slice(0, longest - 1).join("") + "…" : text;
  return shape("text", attributes, shown, shape("title", {}, text));
}

const identity = (name) => name.toLowerCase().replace(/^(the|an?) /, "");

/** One node for each distinct name, level with the middle one of its facts. */
function column(names) {
  const rows = Map.groupBy(names.keys(), (row) => identity(names[row]));
  return new Map([...rows].map(([key, own]) => [key, { name: names[own[0]], y: TOP + ROW * own[own.length >> 1] }]));
}

export function drawGraph(figure, allFacts) {
  const binary = allFacts.filter((fact) => fact.object);
  const facts = [...Map.groupBy(binary.slice(0, SHOWN_FACTS), (fact) => identity(fact.subject)).values()].flat();
  const [subjects, objects] = ["subject", "object"].map((role) => column(facts.map((fact) => fact[role])));
  const [left, right] = [NODE_WIDTH, WIDTH - NODE_WIDTH];
  const edges = facts.flatMap((fact, row) => {
    const [from, y, to] = [subjects.get(identity(fact.subject)).y, TOP + ROW * row, objects.get(identity(fact.object)).y];
    const d = `M${left} ${from} C${left + 30} ${from} ${left + 10} ${y} ${left + 40} ${y} H${right - 44}
      C${right - 14} ${y} ${right - 34} ${to} ${right - 2} ${to}`;
    return [
      shape("path", { d, class: fact.asserted ? "" : "unasserted", "marker-end": "url(#arrow)" }),
      label(fact.relation, 26, { x: WIDTH / 2, y: y - 10, class: "label" }),
    ];
  });
  const nodes = [[subjects, 1], [objects, right]].flatMap(([side, x]) =>
    [...side.values()].flatMap(({ name, y }) => [
      shape("rect", { x, y: y - NODE_HEIGHT / 2, width: NODE_WIDTH - 1, height: NODE_HEIGHT, rx: 14 }),
      label(name, 19, { x: x + NODE_WIDTH / 2, y }),
    ]),
  );
  const arrow = { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" };
  const svg = figure.querySelector("svg");
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${TOP + ROW * facts.length}`);
  svg.replaceChildren(shape("marker", arrow, shape("path", { d: "M0 0L8 4L0 8z" })), ...edges, ...nodes);
  const cut = binary.length > SHOWN_FACTS ? ` The first ${SHOWN_FACTS} facts are drawn.` : "";
  figure.querySelector("figcaption").textContent = `A dashed edge is not asserted.${cut}`;
  figure.hidden = !facts.length;
}
