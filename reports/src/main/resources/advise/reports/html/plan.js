// The plan, and its predicted speedup against the number of threads.
import { byId, html, svg } from "./dom.js";
import { addressOf, badge, entryById, nameOf, percent, report, times } from "./report.js";

const CHART = { width: 250, height: 150, left: 34, right: 16, top: 16, bottom: 32 };

export function drawPlan() {
  byId("headline").textContent = report.plan.headline;
  byId("changes").replaceChildren(...report.plan.changes.map(changeRow));
  byId("overview").classList.toggle("no-plan", report.plan.changes.length === 0);
  if (report.plan.scaling.length > 1) byId("chart").replaceChildren(chart(report.plan.scaling));
}

/** @param {Plan["changes"][number]} change */
function changeRow(change) {
  const entry = entryById.get(change.id);
  return html(
    "a",
    { href: Boolean(entry) && addressOf(change.id), class: "change" },
    badge(change.kind),
    entry ? nameOf(entry) : html("small", { class: "clip" }, change.id),
    html("span", { class: "number", title: "Share of the time" }, percent(change.share)),
    html("b", { class: "number", title: "Predicted speedup of this code" }, times(change.speedup)),
  );
}

/**
 * Threads double from point to point, so their axis is logarithmic.
 * @param {Plan["scaling"]} points
 */
function chart(points) {
  const most = Math.max(...points.map((point) => point.threads));
  const top = 2 * Math.ceil(Math.max(...points.map((point) => point.speedup)) / 2);
  const floor = CHART.height - CHART.bottom;
  /** @param {number} threads */
  const x = (threads) => CHART.left + ((CHART.width - CHART.left - CHART.right) * Math.log(threads)) / Math.log(most);
  /** @param {number} speedup */
  const y = (speedup) => floor - ((floor - CHART.top) * speedup) / top;
  return svg(
    "svg",
    { viewBox: `0 0 ${CHART.width} ${CHART.height}`, role: "img", "aria-label": "Predicted speedup against threads" },
    ...[0, top / 2, top].flatMap((level) => [
      svg("line", { class: "grid", x1: CHART.left, x2: x(most), y1: y(level), y2: y(level) }),
      svg("text", { x: CHART.left - 7, y: y(level) + 3, "text-anchor": "end" }, `${level}×`),
    ]),
    svg("polyline", { points: points.map((point) => `${x(point.threads)},${y(point.speedup)}`).join(" ") }),
    ...points.flatMap((point) => chartPoint(point, x(point.threads), y(point.speedup), floor)),
    svg("text", { x: (CHART.left + x(most)) / 2, y: CHART.height - 3, "text-anchor": "middle" }, "threads"),
  );
}

/**
 * @param {Plan["scaling"][number]} point
 * @param {number} x
 * @param {number} y
 * @param {number} floor
 */
function chartPoint({ threads, speedup }, x, y, floor) {
  const chosen = threads === report.plan.threads;
  return [
    svg("circle", { cx: x, cy: y, r: chosen ? 4.5 : 3 }, svg("title", {}, `${times(speedup)} on ${threads}`)),
    Number.isInteger(Math.log2(threads)) && svg("text", { x, y: floor + 14, "text-anchor": "middle" }, `${threads}`),
    chosen && svg("text", { class: "chosen", x: x + 2, y: y - 8, "text-anchor": "end" }, times(speedup)),
  ];
}
