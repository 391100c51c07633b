// Where the time goes: each bar is a function or a loop, with what it holds and calls below it.
import { byId, html, scrollWithin } from "./dom.js";
import { addressOf, entryById, percent, report } from "./report.js";

const BAR_HEIGHT = 20;
/** As fractions of the chart's width. */
const THINNEST_BAR = 0.002;
const NARROWEST_LABEL = 0.045;

/** @type {Slice} */
const WHOLE = { id: "", label: "program", kind: "function", share: 1, children: report.tree };

/** The slices from the top to the one that fills the chart. */
let zoomPath = [WHOLE];
let markedId = "";

export function drawIcicle() {
  const zoomed = zoomPath[zoomPath.length - 1];
  const bars = zoomed === WHOLE ? barsBelow(zoomPath, 0, 0) : barsFrom(zoomPath, 0, 0);
  byId("bars").replaceChildren(...bars);
  byId("zoom-out").hidden = zoomed === WHOLE;
  markBars(markedId);
}

/** @param {string} id of an entry */
export function markBars(id) {
  markedId = id;
  const bars = [...byId("bars").querySelectorAll("a")];
  for (const bar of bars) bar.classList.toggle("selected", bar.dataset.id === id);
  const pane = byId("bars");
  const first = bars.find((bar) => bar.dataset.id === id);
  if (
    first &&
    (first.offsetTop < pane.scrollTop || first.offsetTop + BAR_HEIGHT > pane.scrollTop + pane.clientHeight)
  ) {
    scrollWithin(pane, first, pane.clientHeight / 2);
  }
}

/** @param {Slice[]} path */
function zoomTo(path) {
  zoomPath = path;
  drawIcicle();
}

export function zoomOut() {
  zoomTo([WHOLE]);
}

/** Zooms to the widest bar of the selected entry, or back out if that is where the chart is. */
export function toggleZoom() {
  /**
   * @param {Slice[]} path
   * @returns {Slice[][]}
   */
  const find = (path) => {
    const slice = path[path.length - 1];
    return slice.id === markedId ? [path] : slice.children.flatMap((child) => find([...path, child]));
  };
  const widest = find([WHOLE]).sort((a, b) => b[b.length - 1].share - a[a.length - 1].share)[0];
  zoomTo(widest && zoomPath[zoomPath.length - 1].id !== markedId ? widest : [WHOLE]);
}

/**
 * The bar of the path's last slice, and all below it.
 * @param {Slice[]} path
 * @param {number} left as a share of the program's time
 * @param {number} row
 * @returns {HTMLElement[]}
 */
function barsFrom(path, left, row) {
  const slice = path[path.length - 1];
  const scale = zoomPath[zoomPath.length - 1].share;
  if (slice.share / scale < THINNEST_BAR) return [];
  const bar = html(
    "a",
    {
      href: entryById.has(slice.id) && addressOf(slice.id),
      tabindex: -1,
      "data-id": slice.id,
      "data-kind": slice.kind,
      title: `${slice.label}: ${slice.kind}, ${percent(slice.share)} of the time`,
      dblclick: () => zoomTo(path.length === zoomPath.length ? path.slice(0, -1) : path),
    },
    slice.share / scale > NARROWEST_LABEL && slice.label,
  );
  Object.assign(bar.style, {
    left: `${(100 * left) / scale}%`,
    width: `${(100 * slice.share) / scale}%`,
    top: `${row * BAR_HEIGHT}px`,
  });
  return [bar, ...barsBelow(path, left, row + 1)];
}

/**
 * @param {Slice[]} path
 * @param {number} left
 * @param {number} row
 */
function barsBelow(path, left, row) {
  let edge = left;
  return path[path.length - 1].children.flatMap((child) => {
    const bars = barsFrom([...path, child], edge, row);
    edge += child.share;
    return bars;
  });
}
