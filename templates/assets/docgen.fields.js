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
