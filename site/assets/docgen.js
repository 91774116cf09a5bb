// Folding, filters, copy buttons and the outline. Every page reads fully without them.
{
  const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const button = (className, label, onclick) => make("button", { type: "button", className, onclick }, label);
  const holdsAll = (text, words) => words.every((word) => text.includes(word));
  const wordsOf = (input) => input.value.toLowerCase().split(/\s+/).filter(Boolean);
  const linkTo = (id) => `${location.href.split("#")[0]}#${id}`;

  function copyButton(label, text) {
    return button("copy", label, async ({ target }) => {
      target.textContent = await navigator.clipboard.writeText(text()).then(() => "Copied", () => "Not allowed");
      setTimeout(() => (target.textContent = label), 1200);
    });
  }

  function tools(className, ...buttons) {
    return make("span", { className }, ...(navigator.clipboard ? buttons : []));
  }

  // Field tables

  const rows = new Map();
  const filter = make("input", { type: "search", placeholder: "Filter the fields", ariaLabel: "Filter the fields" });
  const count = make("output");

  function readTable(table) {
    const above = [];
    for (const element of table.tBodies[0].rows) {
      above.length = Number(element.style.getPropertyValue("--depth"));
      const row = { element, parents: [...above], isFolded: false, toggle: null };
      const parent = above.at(-1);
      if (parent && !parent.toggle) {
        parent.toggle = button("fold", "", () => fold([parent], !parent.isFolded));
        parent.toggle.ariaLabel = `Rows under ${parent.element.cells[0].textContent}`;
        parent.toggle.ariaExpanded = true;
        parent.element.cells[0].prepend(parent.toggle);
      }
      above.push(row);
      rows.set(element, row);
    }
  }

  function fold(some, isFolded) {
    for (const row of some.filter((row) => row.toggle)) {
      row.isFolded = isFolded;
      row.toggle.ariaExpanded = !isFolded;
    }
    showRows();
  }

  function showRows() {
    const words = wordsOf(filter);
    const textOf = (row) => (row.text ??= [...row.element.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
    const matches = words.length ? [...rows.values()].filter((row) => holdsAll(textOf(row), words)) : [];
    const kept = new Set(matches.flatMap((row) => [row, ...row.parents]));
    for (const row of rows.values()) {
      const hidden = (words.length > 0 && !kept.has(row)) || row.parents.some((parent) => parent.isFolded);
      if (row.element.hidden !== hidden) row.element.hidden = hidden;
    }
    for (const section of all(".definition")) {
      section.hidden = words.length > 0 && !section.querySelector("tbody > tr:not([hidden])");
    }
    count.value = words.length ? `${matches.length} of ${rows.size}` : "";
  }

  function addFilter(before) {
    const foldAll = button("", "Fold all", () => {
      const isFolding = foldAll.textContent === "Fold all";
      foldAll.textContent = isFolding ? "Unfold all" : "Fold all";
      fold([...rows.values()], isFolding);
    });
    foldAll.hidden = !document.querySelector(".fold");
    filter.oninput = () => fold([...rows.values()], false);
    before.after(make("div", { className: "filters" }, filter, count, foldAll));
  }

  function addRowTools({ target }) {
    const row = target.closest?.(".fields > tbody > tr");
    if (!row || row.querySelector(".row-tools")) return;
    const path = row.cells[0].querySelector("code");
    const copyPath = path ? [copyButton("Copy path", () => path.textContent)] : [];
    row.cells[0].append(tools("row-tools", ...copyPath, copyButton("Copy link", () => linkTo(row.id))));
  }

  function clamp(cell) {
    const content = make("div", { className: "clamp" }, ...cell.childNodes);
    const show = (isWhole) => {
      content.className = isWhole ? "" : "clamp";
      more.textContent = isWhole ? "Show less" : "Show all";
    };
    const more = button("more", "Show all", () => show(content.className === "clamp"));
    content.addEventListener("focusin", () => show(true));
    cell.append(content, more);
  }

  function reveal() {
    const target = document.querySelector(":target");
    if (!target?.closest("[hidden]")) return;
    filter.value = "";
    fold(rows.get(target.closest("tr"))?.parents ?? [], false);
    target.scrollIntoView();
  }

  for (const cell of all(".fields > tbody > tr > td:nth-child(n + 3)")) {
    if (cell.textContent.length > [200, 700, 320][cell.cellIndex - 2]) clamp(cell);
  }
  all(".fields").forEach(readTable);
  if (rows.size > 12) addFilter(document.querySelector(".summary"));
  addEventListener("pointerover", addRowTools);
  addEventListener("focusin", addRowTools);
  addEventListener("hashchange", reveal);
  addEventListener("click", ({ target }) => target.closest("a")?.hash === location.hash && reveal());

  // Examples and snippets

  for (const card of all(".card")) {
    const [heading, code] = [card.querySelector("h3"), card.querySelector("pre")];
    const copyLink = heading.id ? [copyButton("Link", () => linkTo(heading.id))] : [];
    card.append(tools("card-tools", ...copyLink, copyButton("Copy", () => code.textContent)));
    const mark = code.querySelector("mark");
    if (mark) code.scrollTop = mark.offsetTop - code.offsetTop - code.clientHeight / 2;
  }

  // The outline

  const outline = document.querySelector(".outline");
  outline?.querySelector('[href="#definitions"]')?.after(
    ...all(".definition h3").map(({ parentElement: { id }, textContent }) =>
      make("a", { className: "minor", href: `#${id}`, title: textContent }, textContent.split(".").at(-1)),
    ),
  );
  const stops = all(".outline a").map((link) => [link, document.getElementById(decodeURIComponent(link.hash.slice(1)))]);

  function markOutline() {
    const isPassed = ([, heading]) => heading?.offsetParent && heading.getBoundingClientRect().top < 160;
    const [current] = stops.findLast(isPassed) ?? [];
    for (const [link] of stops) link.ariaCurrent = link === current ? "location" : null;
    if (current) outline.scrollTop = current.offsetTop - outline.clientHeight / 2;
  }
  addEventListener("scroll", markOutline, { passive: true });

  // The catalog

  const catalogFilters = document.querySelector("form.filters");
  if (catalogFilters) {
    const { words, owner, status } = catalogFilters.elements;
    const entries = all(".namespace li").map((item) => [item, item.textContent.toLowerCase()]);
    catalogFilters.hidden = false;
    catalogFilters.onsubmit = (event) => event.preventDefault();
    catalogFilters.oninput = () => {
      const [wanted, chosen] = [wordsOf(words), [owner, status].filter((select) => select?.value)];
      for (const [item, text] of entries) {
        item.hidden = !holdsAll(text, wanted) || chosen.some(({ name, value }) => item.dataset[name] !== value);
      }
      for (const section of all(".namespace")) section.hidden = !section.querySelector("li:not([hidden])");
      const shown = entries.filter(([item]) => !item.hidden).length;
      catalogFilters.querySelector("output").value = shown < entries.length ? `${shown} of ${entries.length}` : "";
    };
  }
}
