// Search from every page: the box, the results and the keys. The index and the ranking load once search is used.
(() => {
  "use strict";

  const MOST = 50;
  const BEFORE_MATCH = 50;
  const EXCERPT = 180;
  const SCRIPTS = {
    docgenTerms: "assets/search-terms.js",
    docgenRanking: "assets/search-ranking.js",
    docgenIndex: "search-index.js",
  };

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const root = new URL("..", document.currentScript.src);
  const main = document.querySelector("main");
  const input = document.querySelector("[role=search] input");
  if (!main || !input) return;
  const isSearchPage = Boolean(main.querySelector(".found"));
  const parameter = isSearchPage ? "q" : "search";
  const found = main.querySelector(".found") ?? make("div", { className: "found" });
  const covered = [main, ...document.querySelectorAll(".outline")];
  const status = make("p", { role: "status" });
  const list = make("ul", { className: "results" });
  found.append(status, list);
  let find;
  let loading;
  let latestSearch = new AbortController();
  let scrollBefore = 0;

  // Loading

  // A script that is cut short loads without an error, so the test is whether it defined its name.
  async function loadScript([name, file]) {
    if (name in window) return;
    const script = make("script", { src: new URL(file, root) });
    await new Promise((resolve) => {
      script.onload = script.onerror = resolve;
      document.head.append(script);
    });
    script.remove();
  }

  // Leaves `find` undefined if it fails. The next call then tries again.
  function load() {
    loading ??= Promise.all(Object.entries(SCRIPTS).map(loadScript)).then(async () => {
      if (Object.keys(SCRIPTS).every((name) => name in window)) find = await docgenRanking.finder(docgenIndex);
      else loading = null;
    });
    return loading;
  }

  // One hit

  function marked(text, patterns) {
    const anyOfThem = new RegExp(`(${patterns.map(({ source }) => source).join("|")})`, "i");
    return text.split(anyOfThem).map((piece, at) => (at % 2 ? make("mark", {}, piece) : piece));
  }

  // The title, the values or the words: the first that matches, from a little before its match.
  function excerpt({ title, values, words }, { terms, phrase }) {
    const wanted = phrase ? [phrase, ...terms] : terms;
    const patterns = wanted.map(({ inProse }) => inProse);
    const prose = [title, words].filter(Boolean).join(" · ");
    const candidates = patterns.flatMap((pattern) => [values, prose].map((text) => [text, text.search(pattern)]));
    const [text, at] = candidates.find(([, at]) => at >= 0) ?? [prose || values, 0];
    const cut = Math.max(0, at - BEFORE_MATCH);
    const start = cut && cut + text.slice(cut, at).indexOf(" ") + 1;
    const end = start + EXCERPT;
    return [start ? "…" : "", ...marked(text.slice(start, end), patterns), end < text.length ? "…" : ""];
  }

  function hit(entry, query) {
    const { page } = entry;
    const path = page.address.split("/").map(encodeURIComponent).join("/").replaceAll("%40", "@");
    const href = Object.assign(new URL(`${path}.html`, root), { hash: docgenRanking.anchorOf(entry) });
    const place = [entry.isPage ? page.kind : page.name, entry.within, page.isCurrent ? "" : "older major"];
    const name = make("b", {}, ...marked(entry.name, query.terms.map(({ inName }) => inName)));
    const where = make("small", {}, place.filter(Boolean).join(" · "));
    return make("li", {}, make("a", { href }, name, " ", where, make("span", {}, ...excerpt(entry, query))));
  }

  // The results

  function show(message, items = []) {
    status.replaceChildren(...message);
    list.replaceChildren(...items);
    list.ariaBusy = false;
    if (isSearchPage || found.isConnected) return;
    for (const part of covered) part.classList.add("searching");
    main.append(found);
    scrollTo(0, 0);
  }

  function close() {
    status.replaceChildren();
    list.replaceChildren();
    if (isSearchPage || !found.isConnected) return;
    found.remove();
    for (const part of covered) part.classList.remove("searching");
    scrollTo(0, scrollBefore);
  }

  // Typing scrolls the page towards the box, so its place is taken just before.
  function rememberScroll() {
    if (!found.isConnected) scrollBefore = scrollY;
  }

  function showFailure() {
    const retry = make("a", { href: location.href }, "Try again");
    retry.onclick = (event) => {
      event.preventDefault();
      input.focus();
      search();
    };
    show(["The search index could not be loaded. ", retry]);
  }

  function showHits({ hits, ...query }) {
    const count = `${hits.length ? hits.length.toLocaleString("en") : "No"} result${hits.length === 1 ? "" : "s"}`;
    const items = hits.slice(0, MOST).map((entry) => hit(entry, query));
    show([hits.length > MOST ? `The first ${MOST} of ${count}` : count], items);
  }

  // A search may wait for the index, and pause in a large one. The next search ends it.
  async function search() {
    latestSearch.abort();
    latestSearch = new AbortController();
    const { signal } = latestSearch;
    if (!input.value.trim()) return close();
    if (!find) {
      show(["Loading the search index…"]);
      await load();
    }
    if (signal.aborted) return;
    if (!find) return showFailure();
    list.ariaBusy = true;
    try {
      showHits(await find(input.value, signal));
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  // History: the address holds the query, and its state the hit that was opened, so Back returns to both.

  function onInput() {
    search();
    const address = new URL(location);
    if (input.value) address.searchParams.set(parameter, input.value);
    else address.searchParams.delete(parameter);
    history.replaceState({ ...history.state, hit: null }, "", address);
  }

  async function restore() {
    input.value = new URLSearchParams(location.search).get(parameter) ?? "";
    await search();
    list.children[history.state?.hit]?.firstChild.focus();
  }

  function rememberHit({ target }) {
    history.replaceState({ ...history.state, hit: [...list.children].indexOf(target.closest("li")) }, "");
  }

  function onKey(event) {
    const stops = [input, ...found.querySelectorAll("a")];
    const at = stops.indexOf(event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || event.ctrlKey || event.metaKey) return;
    if (event.key === "/" && !event.target.matches("input, select, textarea")) {
      input.focus({ preventScroll: true });
    } else if (at >= 0 && step) {
      stops[at + step]?.focus();
    } else if (at >= 0 && event.key === "Escape") {
      input.value = "";
      input.focus({ preventScroll: true });
      onInput();
    } else {
      return;
    }
    event.preventDefault();
  }

  addEventListener("keydown", onKey);
  addEventListener("popstate", restore);
  input.addEventListener("focus", load);
  input.addEventListener("beforeinput", rememberScroll);
  input.addEventListener("input", onInput);
  list.addEventListener("click", rememberHit);
  if (isSearchPage) input.focus();
  restore();
})();
