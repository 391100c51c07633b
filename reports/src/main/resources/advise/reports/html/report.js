// The report's data, and the small ways of showing it that all panes share.
import { byId, html } from "./dom.js";

/** @type {Report} */
export const report = JSON.parse(byId("report").textContent ?? "");

export const entryById = new Map(report.entries.map((entry) => [entry.id, entry]));

/** @param {number} share */
export function percent(share) {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
}

/** @param {number} speedup */
export function times(speedup) {
  return `${speedup.toFixed(speedup < 10 ? 2 : 1)}×`;
}

/** @param {Place} place */
export function shortPlace(place) {
  return `${place.file.slice(place.file.lastIndexOf("/") + 1)}:${place.line}`;
}

/** @param {string} id of an entry */
export function addressOf(id) {
  return `#${encodeURI(id)}`;
}

/** @param {string} kind a verdict, or the kind of other code */
export function badge(kind) {
  return html("span", { class: "badge", "data-kind": kind }, kind);
}
