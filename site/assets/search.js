// Search from every page. The index is a script, so that it loads from file:// too, and only once search is used.
{
  const MOST = 50;
  const root = new URL("..", document.currentScript.src);
  const main = document.querySelector("main");
  const input = document.querySelector("[role=search] input") ?? document.createElement("input");
  const isSearchPage = Boolean(main.querySelector(".found"));
  const results = main.querySelector(".found") ?? Object.assign(document.createElement("div"), { className: "found" });
  let loading;
  let scrollBefore = 0;

  function load() {
    return (loading ??= new Promise((resolve) => {
      const script = Object.assign(document.createElement("script"), { src: new URL("search-index.js", root) });
      script.onload = () => resolve(window.docgenIndex.flatMap(entriesOf));
      document.head.append(script);
    }));
  }

  function entriesOf([id, title, description, fields]) {
    const entry = (name, anchor, values, words, isField) => {
      const key = name.toLowerCase();
      return { id, name, anchor, values, words, isField, key, text: `${key} ${id} ${values} ${words}`.toLowerCase() };
    };
    return [
      entry(id, "", title, description, false),
      ...fields.map(([name, anchor, values, words]) => entry(name, anchor || `field-${name}`, values, words, true)),
    ];
  }

  // A name counts for more than a value, and a value for more than a description. A field's contract only narrows.
  function score({ key, values, words, isField }, word) {
    if (key === word) return 100;
    if (key.endsWith(`.${word}`)) return 80;
    if (key.includes(word)) return (key.startsWith(word) || key.includes(`.${word}`) ? 50 : 30) + (isField ? 0 : 25);
    const listed = values.toLowerCase();
    if (listed.includes(word)) return listed.includes(`"${word}"`) ? 60 : 20;
    return words.toLowerCase().includes(word) ? 10 : 0;
  }

  function find(entries, words) {
    const byScore = [];
    for (const entry of entries) {
      if (!words.every((word) => entry.text.includes(word))) continue;
      const total = words.reduce((sum, word) => sum + score(entry, word), 0);
      if (total) (byScore[total] ??= []).push(entry);
    }
    return byScore.reverse().flat();
  }

  function excerpt({ values, words: description }, words) {
    const text = [values, description].find((each) => words.some((word) => each.toLowerCase().includes(word))) ?? description;
    const word = words.find((each) => text.toLowerCase().includes(each)) ?? "";
    const at = text.toLowerCase().indexOf(word);
    const [start, end] = [Math.max(0, at - 50), at + word.length];
    const mark = Object.assign(document.createElement("mark"), { textContent: text.slice(at, end) });
    return [(start ? "…" : "") + text.slice(start, at), mark, text.slice(end, end + 110) + (text.length > end + 110 ? "…" : "")];
  }

  function result(entry, words) {
    const item = Object.assign(document.createElement("li"), { innerHTML: "<a><b></b> <small></small><span></span></a>" });
    const [name, contract, text] = item.firstChild.children;
    const page = encodeURIComponent(entry.id).replaceAll("%40", "@");
    item.firstChild.href = new URL(`contracts/${page}.html${entry.anchor && "#"}${entry.anchor}`, root);
    name.textContent = entry.name;
    contract.textContent = entry.isField ? entry.id : "contract";
    text.append(...excerpt(entry, words));
    return item;
  }

  function close() {
    results.replaceChildren();
    if (!main.classList.contains("searching")) return;
    main.classList.remove("searching");
    scrollTo(0, scrollBefore);
  }

  async function search() {
    const entries = await load();
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    if (isSearchPage) history.replaceState(null, "", `?q=${encodeURIComponent(input.value)}`);
    if (!words.length) return close();
    const found = find(entries, words);
    results.innerHTML = '<p role="status"></p><ul class="results"></ul>';
    const total = `${found.length || "No"} result${found.length === 1 ? "" : "s"}`;
    results.firstChild.textContent = found.length > MOST ? `The first ${MOST} of ${total}` : total;
    results.lastChild.append(...found.slice(0, MOST).map((entry) => result(entry, words)));
    if (!isSearchPage && !main.classList.contains("searching")) {
      scrollBefore = scrollY;
      main.classList.add("searching");
      main.append(results);
      scrollTo(0, 0);
    }
  }

  function dismiss() {
    input.value = "";
    close();
  }

  addEventListener("keydown", (event) => {
    const stops = [input, ...results.querySelectorAll("a")];
    const at = stops.indexOf(event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "/" && !event.target.matches("input, select, textarea") && !event.ctrlKey && !event.metaKey) {
      input.focus();
    } else if (at >= 0 && step) {
      stops[at + step]?.focus();
    } else if (at >= 0 && event.key === "Escape") {
      dismiss();
    } else {
      return;
    }
    event.preventDefault();
  });
  input.addEventListener("focus", load);
  input.addEventListener("input", search);
  results.addEventListener("click", ({ target }) => !isSearchPage && target.closest("a") && dismiss());

  if (isSearchPage) {
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    input.focus();
    search();
  }
}
