// The table of loops, tasks and functions, to sort and filter.
import { byId, html, inputById, scrollWithin } from "./dom.js";
import { addressOf, badge, nameOf, percent, report, times } from "./report.js";

/** More rows than this are drawn only on request. */
const FIRST_ROWS = 200;

/** @type {Record<string, (a: Entry, b: Entry) => number>} */
const ORDERS = {
  place: (a, b) => a.place.file.localeCompare(b.place.file) || a.place.line - b.place.line,
  kind: (a, b) => a.kind.localeCompare(b.kind),
  share: (a, b) => b.share - a.share,
  self: (a, b) => (b.self ?? -1) - (a.self ?? -1),
  speedup: (a, b) => (b.speedup ?? -1) - (a.speedup ?? -1),
};

const listing = { group: "loops", order: "share", reversed: false, all: false, selected: "" };
const planned = new Set(report.plan.changes.map((change) => change.id));

export function startTable() {
  for (const tab of byId("groups").querySelectorAll("button")) {
    const count = report.entries.filter((entry) => entry.group === tab.value).length;
    tab.append(html("small", {}, ` ${count}`));
    tab.addEventListener("click", () => showGroup(tab.value));
  }
  for (const heading of byId("columns").querySelectorAll("button")) {
    heading.addEventListener("click", () => {
      listing.reversed = listing.order === heading.value && !listing.reversed;
      listing.order = heading.value;
      drawTable();
    });
  }
  byId("filter").addEventListener("input", drawTable);
  byId("kinds").addEventListener("change", drawTable);
  byId("all-rows").addEventListener("click", () => {
    listing.all = true;
    drawTable();
  });
  showGroup("loops");
}

/** @param {string} group */
export function showGroup(group) {
  listing.group = group;
  byId("table").dataset.group = group;
  for (const tab of byId("groups").querySelectorAll("button")) tab.ariaPressed = String(tab.value === group);
  const kinds = new Set(report.entries.filter((entry) => entry.group === group).map((entry) => entry.kind));
  byId("kinds").replaceChildren(
    html("option", { value: "" }, "Any verdict"),
    ...[...kinds].sort().map((kind) => html("option", {}, kind)),
  );
  byId("kinds").hidden = kinds.size < 2;
  drawTable();
}

/** The entries that pass the filters, in the chosen order. */
function listed() {
  const words = inputById("filter").value.toLowerCase().split(/\s+/);
  const kind = inputById("kinds").value;
  const order = ORDERS[listing.order];
  return report.entries
    .filter((entry) => entry.group === listing.group && (kind === "" || entry.kind === kind))
    .filter((entry) => {
      const text = `${entry.function} ${entry.place.file}:${entry.place.line} ${entry.kind} ${entry.evidence}`;
      return words.every((word) => text.toLowerCase().includes(word));
    })
    .sort((a, b) => (listing.reversed ? order(b, a) : order(a, b)));
}

function drawTable() {
  const entries = listed();
  const whole = listing.all || entries.findIndex((entry) => entry.id === listing.selected) >= FIRST_ROWS;
  const drawn = whole ? entries : entries.slice(0, FIRST_ROWS);
  byId("rows").replaceChildren(...drawn.map(tableRow));
  byId("all-rows").hidden = drawn.length === entries.length;
  byId("all-rows").textContent = `Show all ${entries.length}`;
  byId("no-rows").hidden = entries.length > 0;
  for (const heading of byId("columns").querySelectorAll("button")) {
    const ascending = (heading.value === "place" || heading.value === "kind") !== listing.reversed;
    const direction = ascending ? "ascending" : "descending";
    heading.parentElement?.setAttribute("aria-sort", heading.value === listing.order ? direction : "none");
  }
}

/** @param {Entry} entry */
function tableRow(entry) {
  const certain = entry.evidence === "proven" || entry.evidence === "annotated";
  const time = html("td", { class: "number time" }, percent(entry.share));
  time.style.setProperty("--share", `${100 * entry.share}%`);
  return html(
    "tr",
    {
      "data-id": entry.id,
      "aria-current": entry.id === listing.selected,
      click: () => location.assign(addressOf(entry.id)),
    },
    html("td", {}, html("a", { href: addressOf(entry.id), tabindex: -1 }, nameOf(entry))),
    html("td", {}, badge(entry.kind), certain && html("span", { class: "certain", title: entry.evidence }, "✓")),
    time,
    html("td", { class: "number" }, entry.self !== null && percent(entry.self)),
    html(
      "td",
      planned.has(entry.id) ? { class: "number planned", title: "In the plan" } : { class: "number" },
      entry.speedup !== null && times(entry.speedup),
    ),
  );
}

/** @param {Entry} entry */
export function markRow(entry) {
  listing.selected = entry.id;
  if (entry.group === listing.group) drawTable();
  else showGroup(entry.group);
  const pane = byId("table");
  const row = pane.querySelector("[aria-current=true]");
  const top = row ? row.getBoundingClientRect().top - pane.getBoundingClientRect().top : 0;
  if (row && (top < row.clientHeight || top + row.clientHeight > pane.clientHeight)) {
    scrollWithin(pane, row, pane.clientHeight / 2);
  }
}

/** @param {number} step 1 for the next row, -1 for the one before */
export function stepRow(step) {
  const entries = listed();
  const next = entries[Math.max(0, entries.findIndex((entry) => entry.id === listing.selected) + step)];
  if (next) location.replace(addressOf(next.id));
}
