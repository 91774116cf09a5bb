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
