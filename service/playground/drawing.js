// Facts as boxes and arrows, which dagre places and routes. The boxes are buttons, so their labels are whole text.
// A fact has a box of its own between its nodes, which leaves room for further arguments, and for having no object.
import { button, element } from "./elements.js";
import { Graph, graphlib, layout } from "./vendor/dagre.esm.js";

const SPACING = { rankdir: "LR", ranksep: 28, nodesep: 8, edgesep: 8, marginx: 4, marginy: 4 };
const HEAD = 6;

function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  return node;
}

/** dagre's points lie by turns in a column of boxes and between two. A line is level in the first, and bends in the second. */
function line(from, { points, fact, isLast }, to) {
  const side = Math.sign(to.x - from.x);
  const [reach, levels] = [(side * SPACING.ranksep) / 2, [from, ...points.slice(1, -1), to]];
  let d = `M${from.x + (side * from.width) / 2} ${from.y}`;
  for (let place = 1; place < levels.length; place += 2) {
    const [before, { x }, after] = levels.slice(place - 1, place + 2);
    d += ` H${x - reach} C${x} ${before.y} ${x} ${after.y} ${x + reach} ${after.y}`;
  }
  d += ` H${to.x - (side * to.width) / 2}`;
  if (isLast) d += ` m${-side * HEAD} ${-HEAD / 2} l${side * HEAD} ${HEAD / 2} l${-side * HEAD} ${HEAD / 2}`;
  return shape("path", { d, class: fact.asserted ? "" : "unasserted" });
}

function graphOf(facts, nodes, onNode, onFact) {
  const graph = new Graph();
  facts.forEach((fact, place) => {
    const further = fact.arguments.map((words) => element("span", "further", `+ ${words}`));
    // "Mumbai was formerly Bombay" leads back to its own node.
    const label = fact.subject_id === fact.object_id ? `${fact.relation} ${fact.object}` : fact.relation;
    const box = button(fact.asserted ? "edge" : "edge unasserted", () => onFact(fact), label, ...further);
    box.ariaLabel = [fact.subject, fact.relation, fact.object, ...fact.arguments, fact.asserted ? "" : "(not asserted)"].join(" ").trim();
    for (const id of [fact.subject_id, fact.object_id].filter((own) => own && !graph.hasNode(own))) {
      const node = nodes.get(id);
      graph.setNode(id, { box: button(`node ${node.type ? "named" : ""}`, () => onNode(node), node.name) });
    }
    graph.setNode(`fact ${place}`, { box });
    graph.setEdge(fact.subject_id, `fact ${place}`, { fact, isLast: false });
    if (fact.object_id) graph.setEdge(`fact ${place}`, fact.object_id, { fact, isLast: true });
  });
  return graph;
}

/** While a box has the pointer or the focus, its lines and their other ends stand out. */
function traceOnHover(graph, id) {
  const trace = (isOn) => () => {
    for (const edge of graph.nodeEdges(id)) {
      [graph.edge(edge).path, graph.node(edge.v).box, graph.node(edge.w).box].forEach((part) => part.classList.toggle("traced", isOn));
    }
  };
  Object.assign(graph.node(id).box, { onmouseenter: trace(true), onfocus: trace(true), onmouseleave: trace(false), onblur: trace(false) });
}

function island(whole, ids) {
  const graph = new Graph().setGraph({ ...SPACING });
  ids.forEach((id) => graph.setNode(id, whole.node(id)));
  ids.flatMap((id) => whole.outEdges(id)).forEach((edge) => graph.setEdge(edge, whole.edge(edge)));
  layout(graph);
  const { width, height } = graph.graph();
  const [root, lines] = [element("div", "island"), shape("svg", { width, height, "aria-hidden": true })];
  for (const edge of graph.edges()) lines.append((graph.edge(edge).path = line(graph.node(edge.v), graph.edge(edge), graph.node(edge.w))));
  root.append(lines);
  for (const id of ids) {
    const { box, x, y, width, height } = graph.node(id);
    Object.assign(box.style, { left: `${x - width / 2}px`, top: `${y - height / 2}px` });
    traceOnHover(graph, id);
    root.append(box);
  }
  return root;
}

/** Gives the leftmost box of the largest island, where reading starts. Boxes are measured in the container, so it must be showing. */
export function draw(container, facts, nodes, onNode, onFact) {
  const graph = graphOf(facts, nodes, onNode, onFact);
  const places = graph.nodes().map((id) => graph.node(id));
  container.replaceChildren(...places.map(({ box }) => box));
  places.forEach((place) => Object.assign(place, { width: place.box.offsetWidth, height: place.box.offsetHeight }));
  const islands = graphlib.alg.components(graph).sort((a, b) => b.length - a.length);
  container.replaceChildren(...islands.map((ids) => island(graph, ids)));
  return islands[0]?.map((id) => graph.node(id)).sort((a, b) => a.x - b.x || a.y - b.y)[0].box;
}
