// Decides which rows show: by the folds, the picked variants and the filter.

const ROWS_WORTH_A_FILTER = 12;
const ROWS_OF_A_LARGE_PAGE = 150;
// Laying out more rows than this would make typing lag, so the rest wait until they are asked for.
const FIRST_MATCHES = 50;

class FieldsView {
  constructor({ root, nodes }) {
    this.root = root;
    this.nodes = nodes;
    this.byId = new Map(nodes.map((node) => [node.id, node]));
    this.parents = nodes.filter((node) => node.children.length || node.isDefinition);
    this.unions = [root, ...this.parents].flatMap(unionsUnder).map((variants) => this.addUnion(variants));
    this.parents.forEach((node) => this.addToggle(node));
    this.addTools();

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
    });
    for (const node of variants) node.union = union;
    return union;
  }

  addToggle(node) {
    const toggle = () => {
      if (!this.open.delete(node)) this.open.add(node);
      this.update();
    };
    node.toggle = button("fold", `Rows under ${node.name.textContent}`, toggle);
    node.name.prepend(node.toggle);
    if (node.isDefinition) node.name.onclick = ({ target }) => target === node.name && toggle();
    else node.name.nextElementSibling.append(button("inside", contentsOf(node), toggle));
  }

  addTools() {
    this.input = make("input", { type: "search", placeholder: "Filter the fields", ariaLabel: "Filter the fields" });
    this.input.autocomplete = "off";
    this.input.onfocus = () => this.nodes.forEach(textsOf);
    this.input.oninput = () => this.filter(this.input.value);
    this.count = make("output");
    this.more = button("more", "Show all matches", () => this.filter(this.input.value, true));
    this.foldAll = button("fold-all", "Fold all", () => this.setAll(false));
    this.unfoldAll = button("unfold-all", "Unfold all", () => this.setAll(true));
    const tools = make("div", { className: "filters" }, this.input, this.count, this.more, this.foldAll, this.unfoldAll);
    if (this.nodes.length > ROWS_WORTH_A_FILTER) one(".summary")?.after(tools);
  }

  setAll(isOpen) {
    this.open.clear();
    if (isOpen) {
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

    if (this.input.value !== query) this.input.value = query;
    this.count.value = words.length ? `${found.length} of ${this.nodes.length}` : "";
    this.more.hidden = matches.length === found.length;
    this.update();
    show(one("#definitions"), this.root.children.some((node) => node.isDefinition && node.isShown));
    markWords([...matches.map((node) => node.head), ...filterRules(words)], words);
  }

  showsChildren(node) {
    return node === this.root || (node.isShown && this.open.has(node));
  }

  isWanted(node) {
    if (this.kept.has(node)) return true;
    if (this.narrowed.has(node.parent)) return false;
    return !node.union || [node.id, ALL_VARIANTS].includes(node.union.picked);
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
    const toggles = this.parents.filter((node) => node.isShown);
    const hidesVariants = this.unions.some((union) => union.picked !== ALL_VARIANTS);
    this.foldAll.disabled = !toggles.some((node) => node.isOpen);
    this.unfoldAll.disabled = !hidesVariants && toggles.every((node) => node.isOpen);
  }

  reveal(element) {
    if (this.input.value && element.closest(".off")) this.filter("");
    const holder = element.closest(".fields > tbody > tr") ?? element.closest(".definition")?.firstElementChild;
    const node = this.byId.get(holder?.id);
    if (!node) return;
    for (const each of [node, ...ancestorsOf(node)]) {
      this.open.add(each);
      if (each.union && each.union.picked !== ALL_VARIANTS) each.union.picked = each.id;
    }
    this.update();
  }

  save() {
    const ids = (nodes) => [...nodes].map((node) => node.id);
    const picked = this.unions.map((union) => union.picked);
    return { query: this.input.value, showsAll: this.showsAll, unfolded: ids(this.unfolded), open: ids(this.open), picked };
  }

  // The page may have been edited since, so an id may name nothing.
  restore({ query, showsAll, unfolded, open, picked }) {
    const nodesOf = (ids) => ids.map((id) => this.byId.get(id)).filter(Boolean);
    this.unions.forEach((union, index) => {
      const id = picked[index];
      if (id === ALL_VARIANTS || this.byId.get(id)?.union === union) union.picked = id;
    });
    this.unfolded = new Set(nodesOf(unfolded));
    this.filter(query, showsAll);
    this.open.clear();
    for (const node of nodesOf(open)) this.open.add(node);
    this.update();
  }
}

const tree = readTree();
if (tree.nodes.length) views.set("fields", new FieldsView(tree));
