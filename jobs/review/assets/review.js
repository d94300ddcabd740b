"use strict";

const MIN_AREA_SIDE = 5; // points; a shorter drag is a click
const ZOOM_STEP = 1.4;
const MAX_ZOOM = 8;

const all = (selector, root = document) => Array.from(root.querySelectorAll(selector));

/** Show one of a table's pages, and hide the others. */
function turnTo(figure) {
  const tabs = all("[data-tab]", figure.parentElement);
  all("figure", figure.parentElement).forEach((other, index) => {
    other.hidden = other !== figure;
    tabs[index]?.setAttribute("aria-pressed", other === figure);
  });
}

/** Mark a cell, its box and its issues, and bring the box into view. */
function mark(article, slot) {
  all(".marked", article).forEach((part) => part.classList.remove("marked"));
  all(`[data-slot="${slot}"]`, article).forEach((part) => part.classList.add("marked"));
  const box = article.querySelector("rect.marked");
  if (!box || article.querySelector("figure:hover, #outline:not([hidden])")) return;
  const figure = box.closest("figure");
  turnTo(figure);
  const [inner, outer] = [box.getBoundingClientRect(), figure.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom)
    figure.scrollTop += inner.top - outer.top - outer.height / 2;
  if (inner.left < outer.left || inner.right > outer.right)
    figure.scrollLeft += inner.left - outer.left - outer.width / 4;
}

function zoom(viewer, steps) {
  const factor = Math.min(Math.max((viewer.dataset.factor ?? 1) * ZOOM_STEP ** steps, 1), MAX_ZOOM);
  viewer.dataset.factor = factor;
  viewer.style.setProperty("--zoom", factor);
}

/** Draw an area on a page, with the boundaries inside it. */
function drawArea(figure, [left, top, right, bottom], columns = [], rows = []) {
  const lines = [
    ...[left, ...columns, right].map((x) => `M${x} ${top}V${bottom}`),
    ...[top, ...rows, bottom].map((y) => `M${left} ${y}H${right}`),
  ];
  figure.querySelector(".area").setAttribute("d", bottom === undefined ? "" : lines.join(""));
}

/** Report a drag over a page as an "area" event, and a click as a "point" event. */
function watchPointer(figure) {
  const svg = figure.querySelector("svg");
  const onPage = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const report = (kind, detail) =>
    figure.dispatchEvent(new CustomEvent(kind, { detail, bubbles: true }));
  let start = null;
  let isDrag = false;
  svg.addEventListener("pointerdown", (event) => ([start, isDrag] = [onPage(event), false]));
  svg.addEventListener("pointerleave", () => (start = null));
  svg.addEventListener("pointerup", (event) => {
    const { slot } = event.target.dataset;
    if (start && !isDrag) report("point", { x: start.x, y: start.y, slot, isRow: event.shiftKey });
    start = null;
  });
  svg.addEventListener("pointermove", (event) => {
    if (!start || !event.buttons) return;
    const end = onPage(event);
    const [left, right] = [start.x, end.x].map(Math.round).sort((a, b) => a - b);
    const [top, bottom] = [start.y, end.y].map(Math.round).sort((a, b) => a - b);
    if (Math.min(right - left, bottom - top) < MIN_AREA_SIDE) return;
    isDrag = true;
    report("area", [left, top, right, bottom]);
  });
}

/** In the mailed page, a drag gives the lines that name that area as a table. */
function offerLines({ target: figure, detail: area }) {
  const lines = figure.parentElement.querySelector("pre");
  drawArea(figure, area);
  lines.textContent = `${figure.dataset.lines}area = [${area.join(", ")}]\n`;
  lines.hidden = false;
}

for (const article of all("article")) {
  const figures = all("figure", article);
  figures.forEach(watchPointer);
  all("[data-lines]", article).forEach((figure) => figure.addEventListener("area", offerLines));
  all("[data-tab]", article).forEach((tab, index) => (tab.onclick = () => turnTo(figures[index])));
  for (const button of all("[data-zoom]", article))
    button.onclick = () => zoom(button.closest(".viewer"), Number(button.dataset.zoom));
  const flagged = new Set(all(".issues li", article).map((issue) => issue.dataset.slot));
  for (const part of all(":is(rect, td, th)[data-slot]", article))
    part.classList.toggle("flagged", flagged.has(part.dataset.slot));
  for (const kind of ["pointerover", "focusin"])
    article.addEventListener(kind, ({ target }) => {
      if (target.dataset.slot) mark(article, target.dataset.slot);
    });
}
