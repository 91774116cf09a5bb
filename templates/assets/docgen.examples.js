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
