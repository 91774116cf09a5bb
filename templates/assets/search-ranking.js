// Finds the entries of the index that hold every term of a query, and ranks them.
window.docgenRanking = (() => {
  "use strict";

  // What a term scores, by how well it fits. In `outputs[].mime_type`, "mimeType" is the last part of the name,
  // "mime" a word, "mim" the start of one, and "ime" inside one.
  const IN_NAME = { whole: 100, last: 80, word: 50, start: 35, inside: 4 };
  const IN_VALUE = { whole: 70, last: 70, word: 30, start: 20, inside: 2 };
  const IN_PROSE = { word: 12, start: 8 };
  const AROUND = 45;
  const FOR_A_PAGE = 1.25;

  const KINDS = Array.from({ length: 128 }, (_, code) => {
    const character = String.fromCharCode(code);
    if (/[a-z]/.test(character)) return "small";
    if (/[A-Z]/.test(character)) return "capital";
    return /\d/.test(character) ? "digit" : "gap";
  });

  // Pausing

  const ITEMS_AT_A_TIME = 500;
  const MS_BETWEEN_PAUSES = 15;
  let lastPause = 0;

  // As `forEach`, but on a large index it pauses for the next key. That may abort the signal, and then it throws.
  async function inTurn(items, visit, signal) {
    for (let start = 0; start < items.length; start += ITEMS_AT_A_TIME) {
      const end = Math.min(items.length, start + ITEMS_AT_A_TIME);
      for (let at = start; at < end; at++) visit(items[at], at);
      if (performance.now() - lastPause < MS_BETWEEN_PAUSES) continue;
      await new Promise((resume) => setTimeout(resume));
      lastPause = performance.now();
      signal?.throwIfAborted();
    }
  }

  // Reading the index

  // An entry is a page or a part of one. The entries for one anchor in all majors of an id share their `place`.
  async function entriesOf(index) {
    const entries = [];
    const places = new Map();
    const nameAt = (at) => index[at]?.[2];
    await inTurn(index, (record, at) => {
      const hasNewer = nameAt(at - 1) === nameAt(at);
      const hasOlder = nameAt(at + 1) === nameAt(at);
      if (!hasNewer) places.clear();
      for (const entry of entriesOfPage(record)) {
        entry.place = entries.length;
        if (hasNewer) entry.place = places.get(anchorOf(entry)) ?? entry.place;
        if (hasOlder) places.set(anchorOf(entry), entry.place);
        entries.push(entry);
      }
    });
    return entries;
  }

  function entriesOfPage([kind, address, name, olderMajor, title, values, words, parts]) {
    const page = { kind, address, name: name + olderMajor, isCurrent: !olderMajor };
    const entry = (isPage, title, [name, anchor, values, words, within]) => {
      return { page, isPage, title, name, anchor, values, words, within, place: 0 };
    };
    return [entry(true, title, [page.name, "", values, words, ""]), ...parts.map((part) => entry(false, "", part))];
  }

  function anchorOf({ isPage, anchor, name }) {
    return isPage ? "" : anchor || `field-${name}`;
  }

  // Scoring one term

  // Whatever is not ASCII counts as a small letter.
  function kindAt(text, at) {
    if (at < 0 || at >= text.length) return "gap";
    const code = text.charCodeAt(at);
    return code < KINDS.length ? KINDS[code] : "small";
  }

  function isBetweenWords(text, at) {
    const before = kindAt(text, at - 1);
    const after = kindAt(text, at);
    if (before === after) return before === "gap";
    return !(before === "capital" && after === "small");
  }

  function fitOf(text, start, end) {
    if (!isBetweenWords(text, start)) return "inside";
    if (!isBetweenWords(text, end)) return "start";
    if (end - start === text.length) return "whole";
    const startsPart = start === 0 || '. "'.includes(text[start - 1]);
    const endsText = end === text.length || text[end] === '"';
    return startsPart && endsText ? "last" : "word";
  }

  function scoreInName(text, { inName, nameClue }, scores) {
    if (!text || (nameClue && !nameClue.test(text))) return 0;
    let best = 0;
    inName.lastIndex = 0;
    for (let match = inName.exec(text); match; match = inName.exec(text)) {
      best = Math.max(best, scores[fitOf(text, match.index, inName.lastIndex)]);
    }
    return best;
  }

  function scoreInProse(text, { inProse, proseClue }) {
    if (!text || (proseClue && !proseClue.test(text))) return 0;
    const match = inProse.exec(text);
    if (!match) return 0;
    return isBetweenWords(text, match.index + match[0].length) ? IN_PROSE.word : IN_PROSE.start;
  }

  function scoreOf({ name, title, values, words }, term) {
    const inName = Math.max(scoreInName(name, term, IN_NAME), scoreInName(title, term, IN_NAME));
    const best = Math.max(inName, scoreInName(values, term, IN_VALUE));
    return best > IN_PROSE.word ? best : Math.max(best, scoreInProse(words, term));
  }

  // The term, with its score in each entry. One that goes on from a known term can only be where that one is.
  async function scored(term, entries, known, signal) {
    const shorter = known.find((each) => docgenTerms.goesOnFrom(term, each));
    const scores = new Uint8Array(entries.length);
    function score(entry, at) {
      if (!shorter || shorter.scores[at]) scores[at] = scoreOf(entry, term);
    }
    await inTurn(entries, score, signal);
    return { ...term, scores };
  }

  // A word that is nowhere is taken for a typo.
  async function lookUp(word, entries, known, signal) {
    const asTyped = await scored(docgenTerms.exact(word), entries, known, signal);
    return asTyped.scores.some(Boolean) ? asTyped : scored(docgenTerms.mistyped(word), entries, [], signal);
  }

  // Ranking

  function isAround({ page, within }, term) {
    return Math.max(scoreInName(page.name, term, IN_NAME), scoreInName(within, term, IN_NAME)) > IN_NAME.inside;
  }

  // 0 unless the entry holds every term. All but one may name its page or its variant instead, as in "order total".
  function totalOf(entry, at, terms) {
    if (!terms.some(({ scores }) => scores[at])) return 0;
    let total = 0;
    for (const term of terms) {
      if (!term.scores[at] && !isAround(entry, term)) return 0;
      total += term.scores[at] || AROUND;
    }
    return total;
  }

  // 0 for no hit. A whole phrase outranks all else, and then a current major does.
  function rankOf(entry, at, terms, phrase) {
    const total = totalOf(entry, at, terms);
    if (!total) return 0;
    const ofPhrase = phrase ? scoreOf(entry, phrase) : 0;
    const tier = (ofPhrase > IN_NAME.inside ? 2 : 0) + (entry.page.isCurrent ? 1 : 0);
    return tier * 1e6 + ofPhrase * 1e3 + Math.round(entry.isPage ? total * FOR_A_PAGE : total);
  }

  // Best first. Of the majors that match at one place, only the newest is a hit.
  async function hitsOf(entries, terms, phrase, signal) {
    const byRank = new Map();
    const isTaken = new Uint8Array(entries.length);
    function take(entry, at) {
      const rank = rankOf(entry, at, terms, phrase);
      if (!rank || isTaken[entry.place]) return;
      isTaken[entry.place] = 1;
      if (!byRank.has(rank)) byRank.set(rank, []);
      byRank.get(rank).push(entry);
    }
    await inTurn(entries, take, signal);
    const ranks = [...byRank.keys()].sort((a, b) => b - a);
    return [].concat(...ranks.map((rank) => byRank.get(rank)));
  }

  // Gives the function that answers a query. It keeps the last query's terms, so a keystroke looks up one word.
  async function finder(index) {
    const entries = await entriesOf(index);
    let known = new Map();
    return async (query, signal) => {
      lastPause = performance.now();
      const words = docgenTerms.wordsOf(query);
      const terms = [];
      const last = [...known.values()];
      for (const word of words) terms.push(known.get(word) ?? (await lookUp(word, entries, last, signal)));
      known = new Map(words.map((word, at) => [word, terms[at]]));
      const phrase = terms.length > 1 ? docgenTerms.phraseOf(terms) : null;
      return { hits: await hitsOf(entries, terms, phrase, signal), terms, phrase };
    };
  }

  return { finder, anchorOf };
})();
