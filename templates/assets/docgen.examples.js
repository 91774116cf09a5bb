// Puts an example beside the fields. The stylesheet shows it where the screen is wide enough.

function scrollToFault(value) {
  const fault = one("mark", value);
  if (fault) value.scrollTop = fault.offsetTop - value.clientHeight / 2;
}

// The id of the valid example that shows the most fields.
function fullest(cards) {
  const rowsShown = (card) => (card.matches(".valid") ? new Set(all("pre a", card).map((key) => key.hash)).size : -1);
  const counts = cards.map(rowsShown);
  return one("h3", cards[counts.indexOf(Math.max(...counts))]).id;
}

function addExampleBeside(reference, cards) {
  const options = cards.map((card) => new Option(one("h3", card).textContent, one("h3", card).id));
  const chooser = make("select", { ariaLabel: "The example beside the fields" }, ...options);
  const content = make("div");
  const tools = copyButton("Copy", () => one(":scope > pre", content).textContent);

  function choose(id) {
    const card = cards.find((each) => one("h3", each).id === id) ?? cards[0];
    chooser.value = one("h3", card).id;
    content.replaceChildren(...all(":scope > :not(h3, .card-tools)", card).map((part) => part.cloneNode(true)));
    scrollToFault(one(":scope > pre", content));
  }

  chooser.onchange = () => choose(chooser.value);
  reference.append(make("div", { className: "beside" }, make("div", {}, chooser, tools), content));
  reference.classList.add("with-example");
  choose(fullest(cards));
  views.set("example", { save: () => chooser.value, restore: choose });
}

const examples = all(".card:is(.valid, .rejected)").filter((card) => one(":scope > pre", card));
if (examples.length && one(".reference .fields")) addExampleBeside(one(".reference"), examples);
// Measuring lays the page out, so it waits until the page is folded.
requestAnimationFrame(() => all(".card > pre").forEach(scrollToFault));
