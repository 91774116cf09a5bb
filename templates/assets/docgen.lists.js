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
