"use strict";

const MIN_AREA_SIDE = 5; // points; a shorter drag is a click

/** Show one of a table's pages, and hide the others. */
function turnTo(article, figure) {
  const tabs = article.querySelectorAll(".tabs button");
  article.querySelectorAll("figure").forEach((other, index) => {
    other.hidden = other !== figure;
    tabs[index]?.setAttribute("aria-pressed", other === figure);
  });
}

/** Pointing at a cell, at its box or at its issue marks the cell and the box. */
function pairCells(article) {
  const cells = article.querySelectorAll(".grid td, .grid th");
  const issues = Array.from(article.querySelectorAll(".issues li"));
  for (const box of article.querySelectorAll("rect[data-cell]")) {
    const pair = [box, cells[box.dataset.cell]];
    const own = issues.filter((issue) => issue.dataset.slot === box.dataset.slot);
    const set = (name, isOn) => pair.forEach((part) => part.classList.toggle(name, isOn));
    set("flagged", own.length > 0);
    for (const target of [...pair, ...own]) {
      target.addEventListener("pointerleave", () => set("marked", false));
      target.addEventListener("pointerenter", () => {
        set("marked", true);
        turnTo(article, box.closest("figure"));
      });
    }
  }
}

/** Dragging over a page gives the lines that name that area as a table. */
function offerAreas(figure) {
  const [svg, outline] = [figure.querySelector("svg"), figure.querySelector(".area")];
  const lines = figure.parentElement.querySelector("pre");
  const onPage = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  let start = null;
  svg.addEventListener("pointerdown", (event) => (start = onPage(event)));
  svg.addEventListener("pointerleave", () => (start = null));
  svg.addEventListener("pointermove", (event) => {
    if (!start || !event.buttons) return;
    const end = onPage(event);
    const [x, right] = [start.x, end.x].map(Math.round).sort((a, b) => a - b);
    const [y, bottom] = [start.y, end.y].map(Math.round).sort((a, b) => a - b);
    const box = { x, y, width: right - x, height: bottom - y };
    if (Math.min(box.width, box.height) < MIN_AREA_SIDE) return;
    for (const [name, value] of Object.entries(box)) outline.setAttribute(name, value);
    lines.textContent = `${figure.dataset.lines}area = [${x}, ${y}, ${right}, ${bottom}]\n`;
    lines.hidden = false;
  });
}

for (const article of document.querySelectorAll("article")) {
  const figures = article.querySelectorAll("figure");
  article.querySelectorAll(".tabs button").forEach((tab, index) => {
    tab.addEventListener("click", () => turnTo(article, figures[index]));
  });
  figures.forEach(offerAreas);
  pairCells(article);
}
