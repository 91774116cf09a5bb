(() => {
"use strict";

// What the other scripts share. The build joins them all into assets/docgen.js. Every page reads fully without it.

const one = (selector, parent = document) => parent.querySelector(selector);
const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The stylesheet shows the label. So it is no part of the page's text, and is neither filtered nor copied.
function button(className, label, onclick) {
  return make("button", { type: "button", className, ariaLabel: label, onclick });
}

// Only a screen hides what is off, so a printed page is whole.
function show(element, isShown) {
  element?.classList.toggle("off", !isShown);
}

// The element that the fragment of a link or of the location names.
function targetOf({ hash }) {
  const id = hash.slice(1);
  try {
    return document.getElementById(decodeURIComponent(id));
  } catch {
    return document.getElementById(id);
  }
}

const wordsOf = (query) => query.toLowerCase().split(/\s+/).filter(Boolean);
const holdsAll = (text, words) => words.every((word) => text.includes(word));

function textsOnScreen(nodes, texts = []) {
  for (const node of nodes) {
    if (node instanceof Text) texts.push(node);
    else if (!node.classList?.contains("off")) textsOnScreen(node.childNodes, texts);
  }
  return texts;
}

// Highlights the words within the elements, in place of all that was highlighted.
// A path may be in several texts, so each of its names is looked for by itself.
function markWords(elements, words) {
  if (!CSS.highlights) return;
  const marks = new Highlight();
  const names = words.flatMap((word) => word.split(/[./](?=[a-z])/)).filter(Boolean);
  const pattern = new RegExp(names.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|"), "gi");
  for (const text of names.length ? textsOnScreen(elements) : []) {
    for (const { index, 0: name } of text.data.matchAll(pattern)) {
      const end = index + name.length;
      marks.add(new StaticRange({ startContainer: text, startOffset: index, endContainer: text, endOffset: end }));
    }
  }
  CSS.highlights.set("match", marks);
}

// The parts of this page that a reader can change, by name. docgen.history.js calls their methods:
// `save()` gives the state as plain data, `restore(state)` takes it back, and `reveal(element)`, if any, uncovers one.
const views = new Map();

// Lets the browser lay out only the blocks of a long page that are near the window. All stay in the page, for
// find-in-page, screen readers and print. The others have a guessed height, so a place is kept by the blocks in view.

const BLOCKS = ".fields > tbody > tr, .definition, .version, .card, .catalog > li, .namespace, .releases, .run";
const ELEMENTS_OF_A_LONG_PAGE = 2000;
const SECTIONS_IN_A_RUN = 100;
const BLOCKS_ABOVE_A_TARGET = 3;
const BLOCKS_BELOW_A_TARGET = 15;
const REM_OF_AN_ENTRY = 4;

function guessHeight(block, entries) {
  block.style.containIntrinsicBlockSize = `auto ${REM_OF_AN_ENTRY * entries}rem`;
}

// Even a block that is passed over takes time in each frame, so thousands of sections are passed over by the run.
function gatherIntoRuns(sections) {
  const gathered = [];
  for (let start = SECTIONS_IN_A_RUN; start < sections.length; start += SECTIONS_IN_A_RUN) {
    const members = sections.slice(start, start + SECTIONS_IN_A_RUN);
    const run = make("div", { className: "run" });
    members[0].before(run);
    run.append(...members);
    guessHeight(run, members.length);
    gathered.push(run);
  }
  return gathered;
}

const runs = gatherIntoRuns(all("main > .releases"));
const lazyBlocks = document.getElementsByTagName("*").length > ELEMENTS_OF_A_LONG_PAGE ? all(BLOCKS) : [];
for (const block of lazyBlocks) block.classList.add("lazy");

// To measure an element for which this is false would make the browser lay out the block around it.
const isLaidOut = (element) => element.checkVisibility({ contentVisibilityAuto: true });

// For a link's target. It would drift if the blocks around it took their true heights only after the jump.
function layOutAround(element) {
  const shown = lazyBlocks.filter((block) => !block.closest(".off"));
  const precedes = (block) => !(element.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING);
  const at = shown.findLastIndex(precedes);
  for (const block of shown.slice(Math.max(0, at - BLOCKS_ABOVE_A_TARGET), at + BLOCKS_BELOW_A_TARGET)) {
    while (block.closest(".lazy")) block.closest(".lazy").classList.remove("lazy");
  }
}

// The indexes of the blocks in view, and of the last one above them.
function blocksInView() {
  let found = [];
  for (const [index, block] of lazyBlocks.entries()) {
    if (!isLaidOut(block)) continue;
    const { top, bottom } = block.getBoundingClientRect();
    if (top >= innerHeight) break;
    if (bottom <= 0) found = found.filter((each) => lazyBlocks[each].contains(block));
    found.push(index);
  }
  return found;
}

function scrollPlace() {
  const blocks = blocksInView();
  return { blocks, lastTop: lazyBlocks[blocks.at(-1)]?.getBoundingClientRect().top, top: scrollY };
}

// The page may have been edited since, so an index may name nothing, or a block that is hidden.
function returnTo({ blocks = [], lastTop, top }) {
  for (const index of blocks) lazyBlocks[index]?.classList.remove("lazy");
  const last = lazyBlocks[blocks.at(-1)];
  if (last?.checkVisibility()) scrollBy(0, last.getBoundingClientRect().top - lastTop);
  else scrollTo(0, top);
}

// Buttons that copy a field's path, a link or an example.

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page that is served over plain http has only the older way.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) throw new Error("the browser refused to copy");
}

function copyButton(label, text) {
  return button("copy", label, async ({ target }) => {
    target.ariaLabel = await copy(text()).then(() => "Copied", () => "Not allowed");
    setTimeout(() => (target.ariaLabel = label), 1200);
  });
}

const linkTo = (id) => `${location.href.split("#")[0]}#${id}`;

function addRowTools({ target }) {
  const row = target.closest?.(".fields > tbody > tr[id]");
  if (!row || one(".row-tools", row)) return;
  const tools = make("span", { className: "row-tools" });
  const path = one("code", row.cells[0]);
  if (path) tools.append(copyButton("Copy path", () => path.textContent));
  tools.append(copyButton("Copy link", () => linkTo(row.id)));
  row.cells[0].append(tools);
}

function addCardTools(card) {
  const tools = make("span", { className: "card-tools" });
  const heading = one("h3[id]", card);
  const value = one(":scope > pre", card);
  if (heading) tools.append(copyButton("Link", () => linkTo(heading.id)));
  if (value) tools.append(copyButton("Copy", () => value.textContent));
  card.append(tools);
}

addEventListener("pointerover", addRowTools);
addEventListener("focusin", addRowTools);
all(".card, .checked").forEach(addCardTools);

// Reads the field tables as a tree. A node is a row or a definition, and the root stands for the page.

// `head` is the part of the element that is about the node itself, and `name` the part that names it.
function addNode(parent, element, head, name) {
  const node = { parent, element, head, name, id: head?.id, children: [], union: null, toggle: null };
  parent?.children.push(node);
  return node;
}

function readRows(table, head) {
  const nodes = [];
  const above = [head];
  const unionNumbers = JSON.parse(table?.parentElement.dataset.unions ?? "{}");
  for (const row of table?.tBodies[0].rows ?? []) {
    above.length = Math.min(above.length, 1 + Number(row.style.getPropertyValue("--depth")));
    const node = addNode(above.at(-1), row, row, row.firstElementChild);
    node.unionNumber = unionNumbers[row.id];
    above.push(node);
    nodes.push(node);
  }
  return nodes;
}

// Gives the root, and all other nodes in the order of the page.
function readTree() {
  const root = addNode(null);
  const nodes = [];
  for (const table of all(".fields:not(.definition *)")) nodes.push(readRows(table, root));
  for (const section of all(".definition")) {
    const definition = addNode(root, section, section.firstElementChild, one("h3", section));
    definition.isDefinition = true;
    nodes.push(definition, readRows(one(".fields", section), definition));
  }
  return { root, nodes: nodes.flat() };
}

function ancestorsOf(node) {
  const ancestors = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

// Such as "3 fields".
function contentsOf({ children }) {
  const count = (nodes, noun) => `${nodes.length} ${noun}${nodes.length === 1 ? "" : "s"}`;
  const fields = children.filter((node) => !node.element.classList.contains("group"));
  if (fields.length) return count(fields, "field");
  return count(children, children[0].unionNumber ? "variant" : "case");
}

// The variants of each union among a node's children. A union whose variants are one row each reads best as a list.
function unionsUnder(parent) {
  const unions = new Map();
  for (const node of parent.children) {
    const number = node.unionNumber;
    if (!number) continue;
    if (!unions.has(number)) unions.set(number, []);
    unions.get(number).push(node);
  }
  return [...unions.values()].filter((variants) => variants.filter((node) => node.children.length).length > 1);
}

// Finds the nodes of the tree that a filter's words match.

const MOST_OPENED_BY_NAME = 5;

// Lower-case texts, read once: a node's name, all its words, and the names of the definition and variants around it.
function textsOf(node) {
  if (node.texts) return node.texts;
  const name = node.name.textContent.toLowerCase();
  const own = [...node.head.children].map((part) => part.textContent).join(" ").toLowerCase();
  const around = node.parent.element ? textsOf(node.parent).inside : "";
  const isHeading = node.isDefinition || node.element.classList.contains("group");
  node.texts = { name, own, whole: `${own} ${around}`, inside: isHeading ? `${around} ${name}` : around, isHeading };
  return node.texts;
}

// Words may also name what is around a node, as in "container image". Those that match by name come first.
function findMatches(nodes, words) {
  const byName = [];
  const byText = [];
  for (const node of nodes) {
    const { name, own, whole } = textsOf(node);
    if (!holdsAll(whole, words)) continue;
    if (words.some((word) => name.includes(word))) byName.push(node);
    else if (words.some((word) => own.includes(word))) byText.push(node);
  }
  return [...byName, ...byText];
}

const rules = all(".rules > li").map((element) => ({ element, text: element.textContent.toLowerCase() }));

// Shows only the rules that hold the words, and gives those.
function filterRules(words) {
  const kept = [];
  for (const { element, text } of rules) {
    const isKept = holdsAll(text, words);
    show(element, isKept);
    if (isKept) kept.push(element);
  }
  show(one("#rules"), kept.some((element) => !element.closest(".definition")));
  return kept;
}

// What a filter shows: `kept` are the matches and all above them, and `narrowed` show no other children than those.
// A definition or a variant that is asked for by name shows all its rows.
function narrowTo(matches, words, root) {
  const narrowed = new Set([root, ...matches.flatMap(ancestorsOf)]);
  const kept = new Set([...narrowed, ...matches]);
  const open = new Set(narrowed);
  const headings = matches.filter((node) => textsOf(node).isHeading && holdsAll(textsOf(node).name, words));
  if (headings.length <= MOST_OPENED_BY_NAME) {
    for (const heading of headings) {
      narrowed.delete(heading);
      open.add(heading);
    }
  }
  return { kept, narrowed, open };
}

// The controls of the field tables. They hold no state, and tell the view what the reader asks for.

const ROWS_WORTH_A_FILTER = 12;
const MOST_BUTTONS = 12;
const ALL_VARIANTS = "all";

// The filter and the fold buttons, above the first table.
function addTools(view) {
  const label = "Filter the fields";
  const input = make("input", { type: "search", placeholder: label, ariaLabel: label, autocomplete: "off" });
  input.onfocus = () => view.nodes.forEach(textsOf);
  input.oninput = () => view.filter(input.value);
  const tools = {
    input,
    count: make("output"),
    more: button("more", "Show all matches", () => view.filter(input.value, true)),
    foldAll: button("fold-all", "Fold all", () => view.setAll(false)),
    unfoldAll: button("unfold-all", "Unfold all", () => view.setAll(true)),
  };
  const bar = make("div", { className: "filters" }, ...Object.values(tools));
  if (view.nodes.length > ROWS_WORTH_A_FILTER) one(".summary")?.after(bar);
  return tools;
}

// The arrow before a node's name. A folded row also says what it holds.
function addToggle(node, ontoggle) {
  const arrow = button("fold", `Rows under ${node.name.textContent}`, ontoggle);
  node.name.prepend(arrow);
  if (node.isDefinition) node.name.onclick = ({ target }) => target === node.name && ontoggle();
  else node.name.nextElementSibling.append(" ", button("inside", contentsOf(node), ontoggle));
  return arrow;
}

// A row above the variants of a union, by which a reader picks one of them, or all.
// `onpick` gets the id of a variant, or ALL_VARIANTS. The result's `display` shows which is picked.
function addPicker(variants, onpick) {
  const choices = variants.map((node) => [node.id, one("b", node.name).textContent]);
  choices.push([ALL_VARIANTS, `All ${variants.length}`]);
  const controls = choices.length > MOST_BUTTONS ? pickerMenu(choices, onpick) : pickerButtons(choices, onpick);
  const group = make("div", { role: "group", ariaLabel: "Variants" }, ...controls.elements);
  const row = make("tr", { className: "picker" }, make("td", { colSpan: 5 }, group));
  row.style.cssText = variants[0].element.style.cssText;
  variants[0].element.before(row);
  return { row, display: controls.display };
}

function pickerButtons(choices, onpick) {
  const elements = choices.map(([id, label]) => Object.assign(button("", label, () => onpick(id)), { value: id }));
  const display = (picked) => elements.forEach((each) => (each.ariaPressed = each.value === picked));
  return { elements, display };
}

function pickerMenu(choices, onpick) {
  const menu = make("select", { ariaLabel: "Variant" }, ...choices.map(([id, label]) => new Option(label, id)));
  menu.onchange = () => onpick(menu.value);
  return { elements: [menu], display: (picked) => (menu.value = picked) };
}

// Cuts very long cells and facts short until they are asked for.

// By column, the number of characters that a cell shows whole.
const LONGEST_CELL = [Infinity, Infinity, 200, 700, 320];
const LONGEST_FACT = 700;

function clampLongCells(rows, facts) {
  const expanded = new Set();
  const updates = new Map();

  function clamp(cell, key) {
    const content = make("div", {}, ...cell.childNodes);
    const more = button("more", "", () => expand(!expanded.has(key)));
    function expand(isWhole) {
      if (isWhole) expanded.add(key);
      else expanded.delete(key);
      content.className = isWhole ? "" : "clamp";
      more.ariaLabel = isWhole ? "Show less" : "Show all";
    }
    content.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && expand(true));
    cell.append(content, more);
    updates.set(key, expand);
    expand(false);
  }

  for (const row of rows) {
    [...row.children].forEach((cell, column) => {
      if (column > 1 && cell.textContent.length > LONGEST_CELL[column]) clamp(cell, `${column} ${row.id}`);
    });
  }
  for (const [index, fact] of facts.entries()) {
    if (fact.textContent.length > LONGEST_FACT) clamp(fact, `fact ${index}`);
  }
  views.set("cells", {
    save: () => [...expanded],
    restore: (keys) => updates.forEach((expand, key) => expand(keys.includes(key))),
  });
}

if (one(".fields, .facts")) clampLongCells(all(".fields > tbody > tr"), all(".facts dd"));

// Decides which rows show: by the folds, the picked variants and the filter.

const ROWS_OF_A_LARGE_PAGE = 150;
// Laying out more rows than this would make typing lag, so the rest wait until they are asked for.
const FIRST_MATCHES = 40;
const FIRST_TOP_LEVEL_ROWS = 150;

const isPicked = ({ id, union }) => !union || union.picked === id || union.picked === ALL_VARIANTS;

class FieldsView {
  constructor({ root, nodes }) {
    this.root = root;
    this.nodes = nodes;
    this.byId = new Map(nodes.map((node) => [node.id, node]));
    this.parents = nodes.filter((node) => node.children.length || node.isDefinition);
    this.unions = [root, ...this.parents].flatMap(unionsUnder).map((variants) => this.addUnion(variants));
    for (const node of this.parents) node.toggle = addToggle(node, () => this.toggle(node));
    this.tools = addTools(this);
    this.addTail();

    // The folds of the page. A filter has folds of its own, so that clearing it brings these back.
    this.unfolded = new Set(nodes.length > ROWS_OF_A_LARGE_PAGE ? this.openAtFirst() : this.parents);
    this.filter("");
  }

  // What a large page opens with: its variants, or a lone field at its top, would say nothing if they were folded.
  openAtFirst() {
    const open = this.unions.flatMap((union) => union.variants);
    let rows = this.root.children.filter((node) => !node.isDefinition);
    while (rows.length === 1) {
      open.push(rows[0]);
      rows = rows[0].children;
    }
    return open;
  }

  addUnion(variants) {
    const union = { variants, picked: variants[0].id };
    union.picker = addPicker(variants, (id) => {
      union.picked = id;
      if (id !== ALL_VARIANTS) this.open.add(this.byId.get(id));
      this.update();
      this.onpick?.();
    });
    for (const node of variants) node.union = union;
    return union;
  }

  toggle(node) {
    if (!this.open.delete(node)) this.open.add(node);
    this.update();
  }

  // The last of very many top-level rows wait behind a button. Variants have their picker instead.
  addTail() {
    const rows = this.root.children.filter((node) => !node.isDefinition && !node.union);
    const isLong = rows.length > 2 * FIRST_TOP_LEVEL_ROWS;
    this.tail = new Set(isLong ? rows.slice(FIRST_TOP_LEVEL_ROWS) : []);
    this.hidesTail = isLong;
    this.showTail = button("more tail", `Show the other ${this.tail.size} fields`, () => {
      this.hidesTail = false;
      this.update();
    });
    if (isLong) rows[0].element.closest("table").after(this.showTail);
  }

  setAll(isOpen) {
    this.open.clear();
    if (isOpen) {
      this.hidesTail = false;
      for (const node of this.parents) this.open.add(node);
      for (const union of this.unions) union.picked = ALL_VARIANTS;
    }
    this.update();
  }

  filter(query, showsAll = false) {
    const words = wordsOf(query);
    const found = words.length ? findMatches(this.nodes, words) : [];
    const matches = showsAll ? found : found.slice(0, FIRST_MATCHES);
    const unfiltered = { kept: new Set(), narrowed: new Set(), open: this.unfolded };
    Object.assign(this, words.length ? narrowTo(matches, words, this.root) : unfiltered, { showsAll });

    if (this.tools.input.value !== query) this.tools.input.value = query;
    this.tools.count.value = words.length ? `${found.length} of ${this.nodes.length}` : "";
    this.tools.more.hidden = matches.length === found.length;
    this.update();
    show(one("#definitions"), this.root.children.some((node) => node.isDefinition && node.isShown));
    markWords([...matches.map((node) => node.head), ...filterRules(words)], words);
  }

  showsChildren(node) {
    return node === this.root || (node.isShown && this.open.has(node));
  }

  // Whether the row lies in a variant other than the one that is picked.
  isPassedOver(element) {
    const node = this.byId.get(element?.id);
    return Boolean(node) && ![node, ...ancestorsOf(node)].every(isPicked);
  }

  isWanted(node) {
    if (this.kept.has(node)) return true;
    if (this.narrowed.has(node.parent)) return false;
    if (this.hidesTail && this.tail.has(node)) return false;
    return isPicked(node);
  }

  // Makes the page agree with the state. It touches only what has changed, which keeps a large page quick.
  update() {
    for (const node of this.nodes) {
      const isShown = this.showsChildren(node.parent) && this.isWanted(node);
      if (isShown !== node.isShown) show(node.element, isShown);
      node.isShown = isShown;
      const isOpen = this.open.has(node);
      if (node.toggle && isOpen !== node.isOpen) {
        node.toggle.ariaExpanded = isOpen;
        node.element.classList.toggle("folded", !isOpen);
        node.isOpen = isOpen;
      }
    }
    for (const { variants: [{ parent }], picker, picked } of this.unions) {
      const isShown = this.showsChildren(parent) && !this.narrowed.has(parent);
      show(picker.row, isShown);
      if (isShown) picker.display(picked);
    }
    this.showTail.hidden = !this.hidesTail || this.narrowed.size > 0;
    const toggles = this.parents.filter((node) => node.isShown);
    const hidesVariants = this.unions.some((union) => union.picked !== ALL_VARIANTS);
    this.tools.foldAll.disabled = !toggles.some((node) => node.isOpen);
    this.tools.unfoldAll.disabled = !hidesVariants && this.showTail.hidden && toggles.every((node) => node.isOpen);
  }

  reveal(element) {
    if (this.tools.input.value && element.closest(".off")) this.filter("");
    const holder = element.closest(".fields > tbody > tr") ?? element.closest(".definition")?.firstElementChild;
    const node = this.byId.get(holder?.id);
    if (!node) return;
    for (const each of [node, ...ancestorsOf(node)]) {
      this.open.add(each);
      if (this.tail.has(each)) this.hidesTail = false;
      if (!isPicked(each)) each.union.picked = each.id;
    }
    this.update();
  }

  save() {
    const ids = (nodes) => [...nodes].map((node) => node.id);
    const picked = this.unions.map((union) => union.picked);
    const { showsAll, hidesTail } = this;
    const query = this.tools.input.value;
    return { query, showsAll, hidesTail, unfolded: ids(this.unfolded), open: ids(this.open), picked };
  }

  // The page may have been edited since, so an id may name nothing.
  restore({ query, showsAll, hidesTail, unfolded, open, picked }) {
    const nodesOf = (ids) => ids.map((id) => this.byId.get(id)).filter(Boolean);
    this.unions.forEach((union, index) => {
      const id = picked[index];
      if (id === ALL_VARIANTS || this.byId.get(id)?.union === union) union.picked = id;
    });
    this.hidesTail = hidesTail;
    this.unfolded = new Set(nodesOf(unfolded));
    this.filter(query, showsAll);
    this.open.clear();
    for (const node of nodesOf(open)) this.open.add(node);
    this.update();
  }
}

const tree = readTree();
if (tree.nodes.length) views.set("fields", new FieldsView(tree));

// Lays the examples out, and puts one beside the fields. The stylesheet shows it where the screen is wide enough.

const MOST_INDENTED_LINES = 2000;
const LINE = /^(<mark>)?( *)(.*?)(<\/mark>)?$/s;

// Tells the stylesheet each line's indent, so that a line which wraps goes on under its own key.
function keepIndents(code) {
  const lines = code.innerHTML.split("\n");
  if (lines.length > MOST_INDENTED_LINES) return;
  const wrapped = (_, open = "", indent, rest, close = "") =>
    `${open}<span class="line" style="--spaces:${indent.length}">${indent}${rest}</span>${close}`;
  code.innerHTML = lines.map((line) => line.replace(LINE, wrapped)).join("\n");
}

function scrollToFault(value) {
  const fault = one("mark", value);
  if (fault) value.scrollTop = fault.offsetTop - value.clientHeight / 2;
}

const idOf = (card) => one("h3", card).id;

// How many rows an example shows, and how many of them lie in variants that are not picked.
function fitOf(example, fields) {
  const rows = [...new Set(all("pre a", example).map(targetOf))];
  return { size: rows.length, strays: rows.filter((row) => fields.isPassedOver(row)).length };
}

// Best is a valid example that is nearest to the variants that are picked, and of those the one that shows the most.
function bestExample(cards, fields) {
  const ranked = cards.map((card) => ({ card, isValid: card.matches(".valid"), ...fitOf(card, fields) }));
  ranked.sort((a, b) => b.isValid - a.isValid || a.strays - b.strays || b.size - a.size);
  return ranked[0];
}

function addExampleBeside(reference, cards, fields) {
  const options = cards.map((card) => new Option(one("h3", card).textContent, idOf(card)));
  const chooser = make("select", { ariaLabel: "The example beside the fields" }, ...options);
  const content = make("div");
  const tools = copyButton("Copy", () => one(":scope > pre", content).textContent);

  function choose(id) {
    const card = cards.find((each) => idOf(each) === id) ?? cards[0];
    chooser.value = idOf(card);
    content.replaceChildren(...all(":scope > :not(h3, .card-tools)", card).map((part) => part.cloneNode(true)));
    scrollToFault(one(":scope > pre", content));
  }

  chooser.onchange = () => choose(chooser.value);
  reference.append(make("div", { className: "beside" }, make("div", {}, chooser, tools), content));
  reference.classList.add("with-example");
  choose(idOf(bestExample(cards, fields).card));
  fields.onpick = () => {
    const { card, strays } = bestExample(cards, fields);
    if (strays < fitOf(content, fields).strays) choose(idOf(card));
  };
  views.set("example", { save: () => chooser.value, restore: choose });
}

all(":is(.valid, .rejected, .whole) > pre > code").forEach(keepIndents);
const examples = all(".card:is(.valid, .rejected)").filter((card) => one(":scope > pre", card));
if (examples.length && one(".reference .fields")) addExampleBeside(one(".reference"), examples, views.get("fields"));
all(".card > pre").forEach(scrollToFault);

// Cuts a release's long list of changes short until it is asked for. The page lists the breaking ones first.

const FIRST_CHANGES = 12;

class ChangeList {
  constructor(list) {
    this.lines = [...list.children].map((element) => ({ element, isShown: true }));
    this.more = button("more", "", () => {
      this.expand(!this.isWhole);
      if (!this.isWhole) this.more.scrollIntoView({ block: "nearest" });
    });
    list.after(this.more);
    this.isWhole = false;
    this.narrow([]);
  }

  // Keeps the lines that hold the words. If none does, the words are elsewhere in the release, and all lines stay.
  narrow(words) {
    const holdsWords = (line) => holdsAll((line.text ??= line.element.textContent.toLowerCase()), words);
    const matches = words.length ? this.lines.filter(holdsWords) : [];
    this.kept = matches.length ? matches : this.lines;
    this.expand(this.isWhole);
  }

  expand(isWhole) {
    const isLong = this.kept.length > 2 * FIRST_CHANGES;
    const shown = new Set(isLong && !isWhole ? this.kept.slice(0, FIRST_CHANGES) : this.kept);
    for (const line of this.lines) {
      if (line.isShown !== shown.has(line)) show(line.element, !line.isShown);
      line.isShown = shown.has(line);
    }
    this.isWhole = isWhole;
    this.more.hidden = !isLong;
    this.more.ariaLabel = isWhole ? "Show fewer" : `Show all ${this.kept.length.toLocaleString("en")} changes`;
  }
}

// By the element of the release.
const changeLists = new Map(all(".version .changes").map((list) => [list.closest(".version"), new ChangeList(list)]));
if (changeLists.size) {
  const lists = [...changeLists.values()];
  views.set("changes", {
    save: () => lists.map((list) => list.isWhole),
    restore: (areWhole) => lists.forEach((list, index) => list.expand(Boolean(areWhole[index]))),
  });
}

// Filters the catalog and the changelog. A shelf is a section with a heading and entries under it.
// A menu named `owner` keeps the entries that have that `data-owner`, on themselves or on a part.

const ENTRY = ".catalog > li, .version";
const MOST_MARKED = 200;

function addListFilter(form) {
  const menus = all("select", form);
  const shelves = all("section:has(> .catalog, > .version)").map((element) => {
    const heading = one("h2", element)?.textContent ?? "";
    const read = (entry) => ({
      element: entry,
      name: `${heading} ${one("h3", entry)?.textContent ?? ""}`.toLowerCase(),
      text: `${heading} ${entry.textContent}`.toLowerCase(),
    });
    const entries = all(ENTRY, element).map(read);
    guessHeight(element, entries.length + 1);
    return { element, entries };
  });
  const total = all(ENTRY).length;

  function filter() {
    const words = wordsOf(form.elements.words.value);
    const chosen = menus.filter((menu) => menu.value);
    const fits = (part) => chosen.every(({ name, value }) => part.dataset[name] === value);
    const shown = [];
    for (const shelf of shelves) {
      const before = shown.length;
      for (const { element, name, text } of shelf.entries) {
        const isShown = holdsAll(text, words) && (fits(element) || all("a", element).some(fits));
        show(element, isShown);
        if (!isShown) continue;
        shown.push(element);
        changeLists.get(element)?.narrow(words.filter((word) => !name.includes(word)));
      }
      show(shelf.element, shown.length > before);
    }
    for (const run of runs) show(run, one(":scope > :not(.off)", run));
    one("output", form).value = shown.length < total ? `${shown.length} of ${total}` : "";
    markWords(shown.slice(0, MOST_MARKED), words);
  }

  function restore(values) {
    for (const control of all("[name]", form)) control.value = values[control.name] ?? "";
    filter();
  }

  form.hidden = false;
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = filter;
  views.set("list", {
    save: () => Object.fromEntries(new FormData(form)),
    restore,
    reveal: (element) => element.closest(".off") && restore({}),
  });
}

if (one("form.filters")) addListFilter(one("form.filters"));

// Adds the top-level fields and the definitions to the outline, and marks in it where the reader is.

const MOST_IN_OUTLINE = 200;
// A heading counts as reached when it is within this many pixels of the top of the window.
const READING_LINE = 160;

function outlineLink({ id, name, isDefinition }) {
  const label = (isDefinition ? name : (one("b", name) ?? one("code", name) ?? name)).textContent;
  // The variants of a union all start alike, as in `kind = "card"`.
  const short = label.split(isDefinition ? "." : " = ").at(-1);
  return make("a", { className: "minor", href: `#${id}`, title: label }, short);
}

function addToOutline(outline, heading, nodes) {
  if (nodes.length > MOST_IN_OUTLINE) return;
  one(`[href="#${heading}"]`, outline)?.after(make("div", { className: "within" }, ...nodes.map(outlineLink)));
}

function centre(link) {
  const list = link.parentElement;
  list.scrollTop += link.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2;
}

function followReader(outline) {
  // A lazy block has its place before what is inside it is laid out.
  const blockOf = (target) => target?.closest(".definition.lazy, .namespace.lazy") ?? target;
  const stops = all("a", outline).map((link) => ({ link, target: blockOf(targetOf(link)) }));
  const isReached = ({ target }) => target && isLaidOut(target) && target.getBoundingClientRect().top < READING_LINE;
  let marked;
  addEventListener("scroll", () => {
    const link = stops.findLast(isReached)?.link;
    if (link === marked) return;
    marked?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    marked = link;
    if (link) centre(link);
  });
}

const outline = one(".outline");
if (outline) {
  addToOutline(outline, "fields", tree.root.children.filter((node) => !node.isDefinition));
  addToOutline(outline, "definitions", tree.root.children.filter((node) => node.isDefinition));
  followReader(outline);
}

// Makes links and Back exact. Each entry of the history keeps the state of the views and the place on the page,
// since the place that a browser remembers is wrong once other rows show.

const PAUSE_BEFORE_SAVING = 200;
let savingTimer;

function savePlace() {
  clearTimeout(savingTimer);
  const states = Object.fromEntries([...views].map(([name, view]) => [name, view.save()]));
  const focusedLink = [...document.links].indexOf(document.activeElement);
  history.replaceState({ ...history.state, place: { states, focusedLink, ...scrollPlace() } }, "");
}

function savePlaceSoon() {
  clearTimeout(savingTimer);
  savingTimer = setTimeout(savePlace, PAUSE_BEFORE_SAVING);
}

function reveal(element) {
  for (const view of views.values()) view.reveal?.(element);
  layOutAround(element);
}

// Goes to the saved place of an entry that was visited, and to the target of a new one.
function arrive() {
  const place = history.state?.place;
  const target = targetOf(location);
  one(".targeted")?.classList.remove("targeted");
  target?.closest(".fields > tbody > tr")?.classList.add("targeted");
  if (place) {
    for (const [name, state] of Object.entries(place.states)) views.get(name)?.restore(state);
    document.links[place.focusedLink]?.focus({ preventScroll: true });
    returnTo(place);
  } else if (target) {
    reveal(target);
    target.scrollIntoView();
  }
}

// This runs before the browser follows the link, so the browser finds its target uncovered.
function leave(event) {
  const link = event.target.closest("a[href]");
  if (!link) return savePlaceSoon();
  savePlace();
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  const target = link.getAttribute("href").startsWith("#") && targetOf(link);
  if (!target || opensElsewhere) return;
  reveal(target);
  // Such a link makes no new entry, and the saved place would take the reader back to the link.
  if (link.hash === location.hash) history.replaceState({ ...history.state, place: null }, "");
}

if (views.size) {
  history.scrollRestoration = "manual";
  addEventListener("click", leave);
  addEventListener("popstate", arrive);
  addEventListener("input", savePlaceSoon);
  addEventListener("scroll", savePlaceSoon);
  addEventListener("beforeunload", savePlace);
  arrive();
}
})();
