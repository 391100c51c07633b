// The source of one function at a time: heat in the margin, the selected entry's arrows and marks among the lines.
import { drawArrows } from "./arrows.js";
import { byId, html, inputById, scrollWithin } from "./dom.js";
import { tokensOf } from "./highlight.js";
import { addressOf, percent, report } from "./report.js";

const CONTEXT_LINES = 4;
/** Less than this share of the time gets no figure in the margin. */
const LEAST_HEAT = 0.0005;

const fileByName = new Map(report.files.map((file) => [file.name, file]));

/**
 * @param {Entry} entry
 * @param {Place} place to scroll to, within the entry or not
 */
export function drawSource(entry, place) {
  const file = fileByName.get(place.file);
  const pane = byId("source");
  byId("file").textContent = place.file;
  if (!file || place.line > file.lines.length) {
    byId("arrow-count").textContent = "";
    pane.replaceChildren(html("p", { class: "empty" }, "The profile does not hold the text of this file."));
    return;
  }
  const rows = sourceRows(file, shownLines(file, place.line), entry);
  const code = html("div", { class: "listing" });
  for (const [line, row] of rows) {
    const marks = entry.detail.marks.filter((mark) => mark.place.file === file.name && mark.place.line === line);
    const indent = /^\s*/.exec(file.lines[line - 1])?.[0] ?? "";
    code.append(
      ...marks.filter((mark) => mark.kind === "insert").map((mark) => markRowOf(mark, indent)),
      row,
      ...marks.filter((mark) => mark.kind !== "insert").map((mark) => markRowOf(mark, indent)),
    );
  }
  pane.replaceChildren(code);
  addArrows(code, file.name === entry.place.file && rows.has(entry.place.line) ? entry.detail.arrows : [], rows);
  const target = /** @type {HTMLElement} */ (rows.get(place.line));
  target.classList.toggle("target", place !== entry.place);
  pane.scrollLeft = 0;
  scrollWithin(pane, target, place === entry.place ? 110 : pane.clientHeight / 3);
}

/**
 * @param {SourceFile} file
 * @param {number} line
 * @returns {Lines}
 */
function shownLines(file, line) {
  const around = file.functions.find((lines) => lines.line <= line && line <= lines.endLine);
  return around && !inputById("whole-file").checked
    ? { line: Math.max(1, around.line - CONTEXT_LINES), endLine: Math.min(file.lines.length, around.endLine + 1) }
    : { line: 1, endLine: file.lines.length };
}

/**
 * @param {SourceFile} file
 * @param {Lines} shown
 * @param {Entry} entry
 */
function sourceRows(file, shown, entry) {
  const heats = new Map(file.heat.map((heat) => [heat.line, heat]));
  const loops = report.entries.filter((other) => other.group === "loops" && other.place.file === file.name);
  const loopAt = new Map(loops.reverse().map((loop) => [loop.place.line, loop]));
  const tokens = tokensOf(file);
  /** @type {Map<number, HTMLElement>} */
  const rows = new Map();
  for (let line = shown.line; line <= shown.endLine; line++) {
    const own = file.name === entry.place.file && entry.place.line <= line && line <= entry.endLine;
    const stage = entry.detail.stages.findIndex((it) => it.code.some((at) => at.line <= line && line <= at.endLine));
    const loop = loopAt.get(line);
    const row = html(
      "div",
      { class: "line", "data-line": line, "data-kind": own && entry.kind },
      heatCell(heats.get(line)),
      html("span", { class: "numeral" }, `${line}`),
      loop
        ? html("a", { class: "dot", href: addressOf(loop.id), "data-kind": loop.kind, title: `${loop.kind} loop` })
        : html("span", { class: "stage-number" }, own && stage >= 0 && `${stage + 1}`),
      html(
        "code",
        {},
        ...tokens[line - 1].map(({ kind, text }) => (kind ? html("span", { class: kind }, text) : text)),
      ),
    );
    row.classList.toggle("idle", heats.get(line)?.runs === 0);
    rows.set(line, row);
  }
  return rows;
}

/** @param {SourceFile["heat"][number] | undefined} heat */
function heatCell(heat) {
  if (!heat) return html("span", { class: "heat" });
  const title = `${heat.runs.toLocaleString("en")} runs, ${percent(heat.share)} of the time with its calls`;
  const figure = heat.runs === 0 ? "not run" : heat.share >= LEAST_HEAT && percent(heat.share);
  const cell = html("span", { class: "heat", title }, figure);
  cell.style.setProperty("--heat", `${heat.share < LEAST_HEAT ? 0 : 8 + 62 * Math.sqrt(heat.share)}%`);
  return cell;
}

/**
 * @param {Mark} mark
 * @param {string} indent
 */
function markRowOf(mark, indent) {
  return html("div", { class: `mark ${mark.kind}` }, html("code", {}, indent), html("span", {}, mark.text));
}

/**
 * @param {HTMLElement} code
 * @param {Arrow[]} all
 * @param {Map<number, HTMLElement>} rows
 */
function addArrows(code, all, rows) {
  const wanted = all.filter((arrow) => inputById(`show-${arrow.kind}`).checked);
  const { drawing, drawn } = drawArrows(wanted, rows);
  code.append(drawing);
  byId("arrow-count").textContent = drawn < wanted.length ? `${wanted.length - drawn} more do not fit` : "";
}
