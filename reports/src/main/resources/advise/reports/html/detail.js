// All that is known of the selected entry, with every place a way into the source.
import { byId, html } from "./dom.js";
import { addressOf, badge, entryById, percent, shortPlace } from "./report.js";

/** @typedef {(place: Place) => void} Visit shows a line of the source */

/** The first few are open; a loop with many blockers stays easy to scan. */
const OPEN_BLOCKERS = 3;

/**
 * @param {Entry} entry
 * @param {Visit} visit
 */
export function drawDetail(entry, visit) {
  const { detail } = entry;
  /** @param {string} text */
  const prose = (text) => withLinks(text, entry.place.file, visit);
  /** @param {string[]} kinds */
  const remarks = (...kinds) =>
    detail.remarks
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ kind, text }) => (kind === "code" ? codeBox(text) : html("p", { class: kind }, ...prose(text))));
  const headings = [...new Set(detail.links.map((link) => link.heading))];
  byId("detail").replaceChildren(
    html("h2", {}, badge(entry.kind), ` ${entry.function} `, placeButton(entry.place, visit)),
    html("p", {}, detail.verdict, entry.evidence && html("b", {}, ` Evidence:\u00a0${entry.evidence}.`)),
    html("p", { class: "quiet" }, detail.summary),
    ...remarks("gain"),
    ...section(
      "Next step",
      detail.steps.map((step) => html("p", { class: "step" }, ...prose(step))),
    ),
    ...section("Stages", detail.stages.length ? [stagePicture(detail.stages), stageList(detail.stages, prose)] : []),
    ...section("How", remarks("edit", "code", "method", "note")),
    ...section("Evidence", remarks("evidence")),
    ...section("Annotations", remarks("annotation")),
    ...section(
      "What orders it",
      detail.blockers.map((blocker, i) => blockerItem(blocker, i < OPEN_BLOCKERS, visit)),
    ),
    ...section("Variables", detail.roles.length ? [roleList(detail.roles)] : []),
    ...section("Form", remarks("form")),
    ...headings.flatMap((heading) =>
      section(heading, detail.links.filter((it) => it.heading === heading).map(linkRow)),
    ),
  );
  byId("detail").scrollTop = 0;
}

/**
 * @param {string} heading
 * @param {HTMLElement[]} content
 */
function section(heading, content) {
  return content.length ? [html("h3", {}, heading), ...content] : [];
}

/**
 * Sentences name places in the entry's file as "line 12", and set code in backticks.
 * @param {string} text
 * @param {string} file
 * @param {Visit} visit
 */
function withLinks(text, file, visit) {
  return text.split(/(`[^`]+`|\blines? \d+(?:-\d+)?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return inlineCode(part.slice(1, -1));
    const line = Number.parseInt(part.split(" ")[1], 10);
    return html("button", { class: "link", click: () => visit({ file, line }) }, part);
  });
}

/**
 * Each word is a box, so that a line does not break after the dashes of an option.
 * @param {string} text
 */
function inlineCode(text) {
  return html("code", {}, ...text.split(/( )/).map((word) => (word === " " ? word : html("span", {}, word))));
}

/** @param {string} text */
function codeBox(text) {
  return html("pre", { title: "A click selects it all" }, text);
}

/**
 * @param {Place} place
 * @param {Visit} visit
 */
function placeButton(place, visit) {
  return html("button", { class: "link", title: place.file, click: () => visit(place) }, shortPlace(place));
}

/**
 * A stage is as wide as its work, and one that can be replicated is a stack.
 * @param {Stage[]} stages
 */
function stagePicture(stages) {
  const boxes = stages.map((stage, index) => {
    const box = html(
      "div",
      { class: stage.replicable ? "stage replicable" : "stage" },
      html("b", {}, `${index + 1}`),
      html("span", {}, percent(stage.share)),
      html("small", {}, stage.replicable ? "parallel" : "in order"),
    );
    box.style.flexGrow = `${100 * stage.share}`;
    return box;
  });
  return html("div", { class: "stages" }, ...boxes);
}

/**
 * @param {Stage[]} stages
 * @param {(text: string) => (string | HTMLElement)[]} prose
 */
function stageList(stages, prose) {
  return html("div", {}, ...stages.map((stage) => html("p", {}, ...prose(stage.text))));
}

/**
 * @param {Detail["blockers"][number]} blocker
 * @param {boolean} open
 * @param {Visit} visit
 */
function blockerItem(blocker, open, visit) {
  const ends = blocker.ends.flatMap((end) => [
    html("dt", {}, end.label),
    html(
      "dd",
      {},
      placeButton(end.place, visit),
      ...end.calls.map((call) =>
        html("div", { class: "quiet" }, `via ${call.callee} at `, placeButton(call.place, visit)),
      ),
    ),
  ]);
  return html("details", { class: "blocker", open }, html("summary", {}, blocker.message), html("dl", {}, ...ends));
}

/** @param {Detail["roles"]} roles */
function roleList(roles) {
  return html(
    "dl",
    {},
    ...roles.flatMap((it) => [html("dt", {}, it.role), html("dd", {}, html("code", {}, it.names))]),
  );
}

/** @param {Detail["links"][number]} link */
function linkRow({ id, text }) {
  const target = entryById.get(id);
  return html(
    "p",
    { class: "related" },
    html("a", { href: Boolean(target) && addressOf(id) }, text),
    " ",
    target && target.group !== "functions" ? badge(target.kind) : null,
  );
}
