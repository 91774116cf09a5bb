// A row of buttons above the variants of a union, by which a reader picks one of them, or all.

const MOST_BUTTONS = 12;
const ALL_VARIANTS = "all";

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
