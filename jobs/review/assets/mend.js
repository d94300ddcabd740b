// The served page's controls. A correction is saved, and then the page is loaded anew.

const NEAR = 3; // points; boundaries that are closer are one
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const main = document.querySelector("main");
const statusLine = main.querySelector("[role=status]");
const outline = document.querySelector("#outline");
const dialog = document.querySelector("dialog");
const table = Number(main.dataset.table);
const entries = JSON.parse(main.dataset.entries);
const cells = all(".grid [data-slot]");
// What outlives a load: the changes to undo, and the message, cell and zoom to come back to.
const kept = JSON.parse(sessionStorage.getItem(location.pathname)) ?? { changes: [] };
const keep = () => sessionStorage.setItem(location.pathname, JSON.stringify(kept));
let [anchor, cursor] = [cells[0], cells[0]];

// Saving

function say(message, isError = false) {
  statusLine.textContent = message;
  statusLine.classList.toggle("low", isError);
}

/** Send a change. Once it is saved, `changes` are those left to undo, and `view` is shown. */
async function send({ doc, add, remove, view }, changes) {
  if (main.ariaBusy) return;
  main.ariaBusy = true;
  say("Saving…");
  try {
    const reply = await fetch(`${doc}/corrections`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ add, remove }),
    });
    if (!reply.ok) throw new Error(await reply.text());
    const { message, is_applied, unapplied } = await reply.json();
    const isWarning = !is_applied || unapplied.length > 0;
    const factor = main.querySelector(".viewer")?.dataset.factor;
    const back = { message, isWarning, factor, slot: cursor?.dataset.slot };
    Object.assign(kept, { changes, back });
    keep();
    location.replace(view);
  } catch (error) {
    main.ariaBusy = null;
    say(error instanceof TypeError ? "Not saved: the server has stopped." : error.message, true);
  }
}

function change(add, remove) {
  const made = { doc: main.dataset.doc, view: main.dataset.view, add, remove };
  const view = new URLSearchParams(made.view);
  view.set("table", numberAfter(add[0]));
  send({ ...made, view: `?${view}` }, [...kept.changes, made]);
}

/** Return the number that the shown table will have, or 0 if it may be gone. */
function numberAfter(entry) {
  if (entry?.kind === "drop") return 0;
  const firstPage = Number(main.querySelector("[data-first-page]")?.dataset.firstPage);
  return entry?.kind === "join" && entry.page === firstPage ? table - 1 : table;
}

/** Tell whether a new entry takes the place of an old one. */
function replaces(entry, old) {
  const areSame = (...keys) => keys.every((key) => entry[key] === old[key]);
  const kinds = [entry.kind, old.kind];
  if (kinds.every((kind) => ["join", "split"].includes(kind))) return areSame("page");
  if (entry.area && old.area) {
    const [a, b] = [entry.area, old.area];
    return areSame("page") && a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
  }
  if (entry.kind === "merge" && old.row_span * old.col_span > 1)
    return areSame("table") && overlap(blockOf(entry), blockOf(old));
  return entry.kind !== "drop" && areSame("kind", "table", "row", "col");
}

const replacedBy = (entry) => entries.filter((old) => replaces(entry, old));
const correct = (entry) => change([entry], replacedBy(entry));

// The selected cells

function blockOf({ row, col, row_span = 1, col_span = 1 }) {
  return { row, col, rowEnd: row + row_span, colEnd: col + col_span };
}

function rangeOf(cell) {
  const [row, col] = cell.dataset.slot.split(",").map(Number);
  const [row_span, col_span] = (cell.dataset.span ?? "1,1").split(",").map(Number);
  return blockOf({ row, col, row_span, col_span });
}

function selectedRange() {
  const [a, b] = [anchor, cursor].map(rangeOf);
  const [row, col] = [Math.min(a.row, b.row), Math.min(a.col, b.col)];
  return { row, col, rowEnd: Math.max(a.rowEnd, b.rowEnd), colEnd: Math.max(a.colEnd, b.colEnd) };
}

const overlap = (a, b) =>
  a.row < b.rowEnd && b.row < a.rowEnd && a.col < b.colEnd && b.col < a.colEnd;

/** Return the cell that covers a slot, which may lie inside a merged one. */
function cellAt(slot = "") {
  const [row, col] = slot.split(",").map(Number);
  return cells.find((cell) => overlap(blockOf({ row, col }), rangeOf(cell)));
}

function selectCell(cell, extend = false, preventScroll = false) {
  if (!cell) return;
  cursor.removeAttribute("tabindex");
  [anchor, cursor] = [extend ? anchor : cell, cell];
  const range = selectedRange();
  for (const other of cells) other.ariaSelected = overlap(range, rangeOf(other)) || null;
  cell.tabIndex = 0;
  cell.focus({ preventScroll });
}

function moveCursor([down, right], extend) {
  const from = rangeOf(cursor);
  const row = down > 0 ? from.rowEnd : from.row + down;
  const col = right > 0 ? from.colEnd : from.col + right;
  selectCell(cellAt(`${row},${col}`), extend);
}

function askText(label, text, save) {
  const field = dialog.querySelector("textarea");
  dialog.querySelector("label span").textContent = label;
  field.value = text;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue && field.value !== text && save(field.value);
  dialog.showModal();
  field.select();
}

// A table's area and boundaries on its page

const numbersIn = (name) => (outline.elements[name].value.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
const shownFigure = (inside) => inside.closest("article").querySelector("figure:not([hidden])");

/** Return the area and the inner boundaries of the cells on a page, or else the whole page. */
function gridOn(figure) {
  const rects = all("rect", figure);
  const boxes = rects.map((box) => box.getBBox());
  if (!boxes.length) boxes.push(figure.querySelector("svg").viewBox.baseVal);
  const sorted = (edge) => boxes.map(edge).sort((a, b) => a - b);
  const inner = (edges) => edges.filter((edge, index) => edge - edges[index - 1] > NEAR);
  const [lefts, tops] = [sorted((box) => box.x), sorted((box) => box.y)];
  const [rights, bottoms] = [sorted((box) => box.x + box.width), sorted((box) => box.y + box.height)];
  const [left, top, right, bottom] = [lefts[0], tops[0], rights.at(-1), bottoms.at(-1)];
  // On a skewed scan the boxes lean, and a boundary is given where it crosses the area's middle.
  const lean = rects[0]?.transform.baseVal.consolidate()?.matrix;
  const shown = (x, y) => new DOMPoint(x, y).matrixTransform(lean);
  const corners = [shown(left, top), shown(right, top), shown(left, bottom), shown(right, bottom)];
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const rounded = (numbers) => numbers.map((number) => Math.round(number * 10) / 10);
  return {
    area: rounded([Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)]),
    columns: rounded(inner(lefts).map((x) => shown(x, (top + bottom) / 2).x)),
    rows: rounded(inner(tops).map((y) => shown((left + right) / 2, y).y)),
  };
}

function editOutline(figure, values) {
  figure.parentElement.append(outline);
  outline.hidden = false;
  for (const [name, numbers] of Object.entries(values))
    outline.elements[name].value = numbers.join(" ");
  drawOutline();
}

function drawOutline() {
  all("figure").forEach((figure) => drawArea(figure, []));
  if (!outline.hidden) drawArea(shownFigure(outline), ...["area", "columns", "rows"].map(numbersIn));
}

function toggleBoundary(figure, name, at) {
  const old = numbersIn(name);
  const others = old.filter((edge) => Math.abs(edge - at) > NEAR);
  if (others.length === old.length) others.push(Math.round(at));
  editOutline(figure, { [name]: others.sort((a, b) => a - b) });
}

outline.oninput = drawOutline;
outline.onreset = () => {
  outline.hidden = true;
  drawOutline();
  cursor?.focus();
};
outline.onsubmit = (event) => {
  event.preventDefault();
  const entry = { kind: "table", page: Number(shownFigure(outline).dataset.page) };
  for (const name of ["area", "columns", "rows"])
    if (numbersIn(name).length) entry[name] = numbersIn(name);
  correct(entry);
};

// The buttons, by their data-do

function step(by) {
  const links = all("nav a");
  const here = links.findIndex((link) => link.ariaCurrent);
  // A table that was mended or checked may have gone down the list, and the next taken its place.
  const place = kept.place ?? 0;
  const hasLeft = here < 0 || here > place;
  links[hasLeft && by > 0 ? place : place + by]?.click();
}

const actions = {
  previous: () => step(-1),
  next: () => step(1),
  undo() {
    const last = kept.changes.at(-1);
    if (!last) return say("Nothing to undo.");
    send({ ...last, add: last.remove, remove: last.add }, kept.changes.slice(0, -1));
  },
  edit() {
    const { row, col } = rangeOf(cursor);
    const entry = { kind: "cell", table, row, col };
    const [old] = cursor.matches(".corrected") ? replacedBy(entry) : [];
    const was = old?.was ?? cursor.textContent;
    askText("The cell's text", cursor.textContent, (text) => correct({ ...entry, text, was }));
  },
  merge() {
    if (anchor === cursor) return say("Select the cells first, with Shift and the arrows.", true);
    const { row, col, rowEnd, colEnd } = selectedRange();
    correct({ kind: "merge", table, row, col, row_span: rowEnd - row, col_span: colEnd - col });
  },
  part() {
    if (!cursor.dataset.span) return say("This cell is not merged.", true);
    const { row, col } = rangeOf(cursor);
    correct({ kind: "merge", table, row, col, row_span: 1, col_span: 1 });
  },
  header(button) {
    const { rowEnd } = rangeOf(cursor);
    correct({ kind: "header", table, rows: rowEnd === Number(button.dataset.rows) ? 0 : rowEnd });
  },
  unit: (button) =>
    askText("The table's unit", button.dataset.unit, (text) => correct({ kind: "unit", table, text })),
  check(button) {
    const entry = { kind: "checked", table };
    change(button.ariaPressed === "true" ? [] : [entry], replacedBy(entry));
  },
  dropPage(button) {
    const figure = shownFigure(button);
    correct({ kind: "drop", page: Number(figure.dataset.page), area: gridOn(figure).area });
  },
  outline(button) {
    editOutline(shownFigure(button), gridOn(shownFigure(button)));
    outline.elements.columns.focus();
  },
};

main.addEventListener("click", ({ target, shiftKey }) => {
  const { do: action, add, remove, slot } = target.dataset;
  if (action) actions[action](target);
  else if (add) correct(JSON.parse(add));
  else if (remove) change([], [JSON.parse(remove)]);
  else if (target.matches("td, th, li")) selectCell(cellAt(slot), shiftKey);
});
main.addEventListener("dblclick", ({ target }) => target.matches("td, th") && actions.edit());
main.addEventListener("area", ({ target, detail }) =>
  editOutline(target, { area: detail, columns: [], rows: [] }),
);
main.addEventListener("point", ({ target, detail: { x, y, slot, isRow } }) => {
  if (outline.hidden) selectCell(cellAt(slot));
  else toggleBoundary(target, isRow ? "rows" : "columns", isRow ? y : x);
});

document.addEventListener("keydown", (event) => {
  const { target, key, code, shiftKey } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  // On a layout without Latin letters, a shortcut is on the key where English has its letter.
  const letter = key > "\x7f" ? code.replace("Key", "").toLowerCase() : key.replace("=", "+");
  const control = all("[data-key]").find((found) => found.dataset.key === letter);
  if (key === "Escape" && !outline.hidden) outline.reset();
  else if (key === "Enter" && target.matches("textarea") && !shiftKey) dialog.close("save");
  else if (target.closest("form")) return;
  else if (key === "Enter" && target === cursor) actions.edit();
  else if (key === "Enter" && target.matches("li")) selectCell(cellAt(target.dataset.slot));
  else if (key in ARROWS && target === cursor) moveCursor(ARROWS[key], shiftKey);
  else if (control?.matches("input")) control.focus();
  else if (control) control.click();
  else return;
  event.preventDefault();
});

// The page as it loads

for (const image of all("image"))
  image.addEventListener("error", async () => {
    const reply = await fetch(image.getAttribute("href"));
    if (!reply.ok) say(`No picture: ${await reply.text()}.`, true);
  });

const current = document.querySelector("nav [aria-current]");
current?.scrollIntoView({ block: "nearest" });
if (current && !kept.back) kept.place = all("nav a").indexOf(current);
const { message, isWarning, factor, slot } = kept.back ?? {};
delete kept.back;
keep();
say(message ?? "", isWarning);
for (const viewer of factor ? all(".viewer") : []) {
  viewer.dataset.factor = factor;
  zoom(viewer, 0);
}
selectCell(cellAt(slot) ?? cells[0], false, !slot);
