// Puts an example beside the fields. The stylesheet shows it where the screen is wide enough.

function scrollToFault(value) {
  const fault = one("mark", value);
  if (fault) value.scrollTop = fault.offsetTop - value.clientHeight / 2;
}

const idOf = (card) => one("h3", card).id;

// Best is a valid example of the variants that are picked, and of those the one that shows the most fields.
function bestExample(cards, fields) {
  const ranked = cards.map((card) => {
    const rows = [...new Set(all("pre a", card).map(targetOf))];
    const isValid = card.matches(".valid");
    return { card, isValid, fits: !rows.some((row) => fields.isPassedOver(row)), size: rows.length };
  });
  ranked.sort((a, b) => b.isValid - a.isValid || b.fits - a.fits || b.size - a.size);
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
    const { card, fits } = bestExample(cards, fields);
    if (fits && all("pre a", content).some((key) => fields.isPassedOver(targetOf(key)))) choose(idOf(card));
  };
  views.set("example", { save: () => chooser.value, restore: choose });
}

const examples = all(".card:is(.valid, .rejected)").filter((card) => one(":scope > pre", card));
if (examples.length && one(".reference .fields")) addExampleBeside(one(".reference"), examples, views.get("fields"));
all(".card > pre").forEach(scrollToFault);
