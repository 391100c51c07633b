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

/** @param {string} path */
function baseName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {Place} place */
export function shortPlace(place) {
  return `${baseName(place.file)}:${place.line}`;
}

/** @param {string} id of an entry */
export function addressOf(id) {
  return `#${encodeURI(id)}`;
}

/**
 * The name of an entry where room is short. The file gives way first, then the function, and the line never.
 * @param {Entry} entry
 */
export function nameOf(entry) {
  return html(
    "span",
    { class: "name", title: `${entry.function}, ${entry.place.file}:${entry.place.line}` },
    html("span", {}, html("span", { class: "clip" }, entry.function), html("small", {}, `:${entry.place.line}`)),
    report.files.length > 1 && html("small", {}, baseName(entry.place.file)),
  );
}

/** @param {string} kind a verdict, or the kind of other code */
export function badge(kind) {
  return html("span", { class: "badge", "data-kind": kind }, kind);
}
