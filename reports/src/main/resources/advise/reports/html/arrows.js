// Dependences as arrows in the gutter. Each takes the lane nearest to the code that is free along its lines.
import { svg } from "./dom.js";

const LANES = 7;
const LANE_WIDTH = 7;
const GUTTER = 62;
/** An arrow leaves below the middle of a line and arrives above it, so that the two never lie on each other. */
const END_OFFSET = 3;

/**
 * @param {Arrow[]} arrows the most important first
 * @param {Map<number, HTMLElement>} rows by line
 * @returns {{ drawing: SVGElement, drawn: number }}
 */
export function drawArrows(arrows, rows) {
  /** @type {Arrow[][]} */
  const lanes = Array.from({ length: LANES }, () => []);
  const drawing = svg("svg", { class: "arrows", width: GUTTER, height: 1 });
  for (const arrow of arrows) {
    const ends = [rows.get(arrow.from), rows.get(arrow.to)];
    const lane = lanes.findIndex((others) => others.every((other) => !overlap(arrow, other)));
    if (ends[0] && ends[1] && lane >= 0) {
      lanes[lane].push(arrow);
      drawing.prepend(arrowShape(arrow, lane, ends[0], ends[1]));
    }
  }
  return { drawing, drawn: drawing.childElementCount };
}

/**
 * @param {Arrow} a
 * @param {Arrow} b
 */
function overlap(a, b) {
  return Math.min(a.from, a.to) <= Math.max(b.from, b.to) && Math.min(b.from, b.to) <= Math.max(a.from, a.to);
}

/**
 * @param {Arrow} arrow
 * @param {number} lane
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 */
function arrowShape(arrow, lane, from, to) {
  const start = from.offsetTop + from.offsetHeight / 2 + END_OFFSET + 1;
  const end = to.offsetTop + to.offsetHeight / 2 - END_OFFSET;
  const tip = GUTTER - 2;
  const x = tip - 14 - lane * LANE_WIDTH;
  const bend = Math.sign(end - start) * 3.5;
  const path = `M${tip} ${start}H${x + 4}q-4 0 -4 ${bend}V${end - bend}q0 ${bend} 4 ${bend}H${tip - 4}`;
  /** @param {boolean} on */
  const light = (on) => {
    for (const row of [from, to]) row.classList.toggle("lit", on);
  };
  return svg(
    "g",
    { class: `arrow ${arrow.kind}`, mouseenter: () => light(true), mouseleave: () => light(false) },
    svg("title", {}, arrow.text),
    svg("path", { class: "reach", d: path }),
    svg("path", { class: "shaft", d: path }),
    svg("path", { class: "head", d: `M${tip} ${end}l-6 -3v6z` }),
  );
}
