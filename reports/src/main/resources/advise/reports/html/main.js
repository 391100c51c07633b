// Ties the panes together. The address holds the selected entry, so links, history and reloading all work.
import { drawDetail } from "./detail.js";
import { byId, html, inputById } from "./dom.js";
import { drawGraph } from "./graph.js";
import { drawIcicle, markBars, toggleZoom, zoomOut } from "./icicle.js";
import { drawPlan } from "./plan.js";
import { addressOf, entryById, report } from "./report.js";
import { drawSource } from "./source.js";
import { markRow, showGroup, startTable, stepRow } from "./table.js";

/** The page opens on the plan's best change if that takes this share of the time, and else on the hottest loop. */
const LEAST_OPENING_SHARE = 0.2;

/** @type {{ entry: Entry, place: Place } | undefined} */
let shown;

function followAddress() {
  const entry =
    report.entries.find((candidate) => addressOf(candidate.id) === location.hash) ??
    entryById.get(report.plan.changes.find((change) => change.share >= LEAST_OPENING_SHARE)?.id ?? "") ??
    report.entries.find((candidate) => candidate.share > 0);
  if (!entry) return;
  shown = { entry, place: entry.place };
  markRow(entry);
  markBars(entry.id);
  drawDetail(entry, visitPlace);
  showView(byId("graph").hidden ? "source" : "graph");
}

/** @param {Place} place */
function visitPlace(place) {
  if (shown) shown.place = place;
  showView("source");
  byId("viewer").scrollIntoView({ block: "nearest" });
}

/**
 * A click on what is selected already changes no address, but should still lead back from a callee.
 * @param {MouseEvent} event
 */
function returnToSelection(event) {
  const id = /** @type {Element} */ (event.target).closest("[data-id]")?.getAttribute("data-id");
  if (shown && id === shown.entry.id && shown.place !== shown.entry.place) visitPlace(shown.entry.place);
}

/** @param {string} view "source" or "graph" */
function showView(view) {
  for (const tab of byId("views").querySelectorAll("button")) {
    tab.ariaPressed = String(tab.value === view);
    byId(tab.value).hidden = tab.value !== view;
  }
  byId("source-options").hidden = view !== "source";
  if (shown && view === "source") drawSource(shown.entry, shown.place);
  else if (shown) drawGraph(shown.entry, visitPlace);
}

function toggleTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
}

function showHelp() {
  /** @type {HTMLDialogElement} */ (byId("help")).showModal();
}

/** @type {Record<string, () => void>} */
const KEYS = {
  j: () => stepRow(1),
  k: () => stepRow(-1),
  "/": () => inputById("filter").select(),
  1: () => showGroup("loops"),
  2: () => showGroup("tasks"),
  3: () => showGroup("functions"),
  s: () => showView("source"),
  g: () => showView("graph"),
  w: () => byId("whole-file").click(),
  z: toggleZoom,
  t: toggleTheme,
  "?": showHelp,
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const inList = target.id === "filter" || target.id === "table";
  /** @type {Record<string, () => void>} */
  const keys = {
    ...(target.matches("#filter, select, dialog, dialog *") ? {} : KEYS),
    ...(inList ? { ArrowDown: KEYS.j, ArrowUp: KEYS.k, Enter: () => byId("table").focus() } : {}),
  };
  if (event.key in keys && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    keys[event.key]();
  }
}

document.title = `${report.title} – advise`;
byId("program").textContent = report.title;
byId("runs").replaceChildren(...report.runs.map((run) => html("li", {}, run)));
byId("warnings").replaceChildren(...report.warnings.map((warning) => html("p", {}, warning)));
for (const tab of byId("views").querySelectorAll("button")) tab.addEventListener("click", () => showView(tab.value));
byId("source-options").addEventListener("change", () => showView("source"));
byId("zoom-out").addEventListener("click", zoomOut);
byId("theme").addEventListener("click", toggleTheme);
byId("show-help").addEventListener("click", showHelp);
addEventListener("hashchange", followAddress);
addEventListener("keydown", onKey);
addEventListener("click", returnToSelection);
drawPlan();
drawIcicle();
startTable();
followAddress();
