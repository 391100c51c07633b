// The graph of computational units. It was laid out when the report was written.
import { byId, html, svg } from "./dom.js";

const TEXT_HEIGHT = 15;

/**
 * @param {Entry} entry
 * @param {(place: Place) => void} visit shows a line of the source
 */
export function drawGraph(entry, visit) {
  const graph = entry.detail.graph;
  if (!graph) {
    const hint =
      "The page has graphs only for the hottest regions. advise report --format html --region NAME draws any other.";
    byId("graph").replaceChildren(html("p", { class: "empty" }, hint));
    return;
  }
  const edges = graph.edges.map(edgeShape);
  const nodes = graph.nodes.map((node, index) => {
    const shape = nodeShape(node, () => visit({ file: entry.place.file, line: node.line }));
    const others = edges.filter((_, edge) => graph.edges[edge].from !== index && graph.edges[edge].to !== index);
    for (const event of ["mouseenter", "mouseleave", "focus", "blur"]) {
      shape.addEventListener(event, () => {
        for (const other of others) other.classList.toggle("faded", event === "mouseenter" || event === "focus");
      });
    }
    return shape;
  });
  const drawing = svg("svg", { viewBox: `0 0 ${graph.width} ${graph.height}`, width: graph.width }, ...edges, ...nodes);
  // A wide graph shrinks to fit, but only while its text can be read.
  drawing.style.minWidth = `${0.75 * graph.width}px`;
  const legend = "Solid: RAW. Dashed: WAR, WAW or side effects. Dotted: control. Coloured: to a later iteration.";
  byId("graph").replaceChildren(html("p", { class: "legend" }, `${legend} ${graph.note}`), drawing);
}

/** @param {Graph["edges"][number]} edge */
function edgeShape(edge) {
  const [[x0, y0], [x, y]] = edge.points.slice(-2);
  const angle = (180 * Math.atan2(y - y0, x - x0)) / Math.PI;
  const colour = !edge.carried ? "within" : edge.kind === "flow" ? "blocking" : "carried";
  const path = `M${edge.points.join("L")}`;
  return svg(
    "g",
    { class: `arrow ${colour}`, "data-edge": edge.kind },
    svg("title", {}, edge.title),
    svg("path", { class: "reach", d: path }),
    svg("path", { class: "shaft", d: path }),
    svg("path", { class: "head", d: "M0 0l-7 -3.5v7z", transform: `translate(${x} ${y}) rotate(${angle})` }),
  );
}

/**
 * @param {Graph["nodes"][number]} node
 * @param {() => void} open
 */
function nodeShape(node, open) {
  const { x, y, width, height } = node.box;
  /** @param {Event} event */
  const keydown = (event) => /** @type {KeyboardEvent} */ (event).key === "Enter" && open();
  const shape = svg(
    "g",
    { class: "unit", transform: `translate(${x} ${y})`, tabindex: 0, role: "link", click: open, keydown },
    svg("title", {}, node.title),
    svg("rect", { width, height, rx: node.kind === "control" ? 12 : 4 }),
    ...node.text.map((text, index) => svg("text", { x: 9, y: 2 + TEXT_HEIGHT * (index + 1) }, text)),
  );
  shape.style.setProperty("--heat", `${50 * node.share}%`);
  return shape;
}
