// Turns a query into terms. A term is a pair of patterns that run on the text as it is written, so the index needs
// no preparing: `inName` finds it anywhere in a name or a value, and `inProse` at the start of a word of prose.
window.docgenTerms = (() => {
  "use strict";

  // Whatever is not ASCII counts as a letter, so a letter never needs escaping in a pattern.
  const GAP = "[^a-z\\d\\x80-\\uffff]*";
  const LETTER = "[a-z\\d\\x80-\\uffff]";
  const LETTER_OR_NUMBER = /\d+|[a-zA-Z\x80-\u{10ffff}]/gu;
  const BETWEEN_PIECES = /[^a-zA-Z\d\x80-\uffff]+|(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[a-zA-Z])/;
  const FEWEST_RIGHT_LETTERS = 3;
  const LONGEST_MISTYPED = 60;

  // A number is one letter, with any zeros before it: `ADR-44` finds `ADR-044`.
  const lettersOf = (word) => (word.match(LETTER_OR_NUMBER) ?? []).map((letter) => letter.replace(/^0*(?=\d)/, "0*"));

  function term(inName, inProse) {
    return { inName: new RegExp(inName, "gi"), inProse: new RegExp(inProse, "i"), nameClue: null, proseClue: null };
  }

  // The parts of a path are words of their own.
  const wordsOf = (query) => query.split(/[\s.]+/).filter((word) => lettersOf(word).length);

  // `runId` finds `run_id`, `RUN-ID` and `runid`.
  function exact(word) {
    const pieces = word.split(BETWEEN_PIECES).filter(Boolean);
    const inProse = pieces.map((piece) => lettersOf(piece).join("")).join(GAP);
    const isSpaced = /^\w/.test(pieces[0]); // Other scripts may have no spaces between their words.
    return term(lettersOf(word).join(GAP), (isSpaced ? "(?<![a-z\\d])" : "") + inProse);
  }

  // The spellings that are one typo away: a letter is missing, too many, wrong, or swapped with the next.
  function* neighbours(letters) {
    for (const [at, letter] of letters.entries()) {
      const before = letters.slice(0, at);
      const [next, ...rest] = letters.slice(at + 1);
      if (at > 0) yield [...before, LETTER, ...letters.slice(at)];
      if (next) yield [...before, next, letter, ...rest];
      if (letters.length > FEWEST_RIGHT_LETTERS) yield letters.with(at, `${LETTER}?`);
    }
  }

  // One typo leaves the start or the end of a word whole. Those are its clues, which are far quicker to look for.
  function mistyped(word) {
    const letters = lettersOf(word);
    if (letters.length < FEWEST_RIGHT_LETTERS || letters.length > LONGEST_MISTYPED) return exact(word);
    const anyOf = (spellings, gap) => `(?:${spellings.map((each) => each.join(gap)).join("|")})`;
    const spellings = [...neighbours(letters)];
    const middle = Math.floor(letters.length / 2);
    const halves = [letters.slice(0, middle), letters.slice(middle + 1)];
    return {
      ...term(`(?=${LETTER})${anyOf(spellings, GAP)}`, `(?<![a-z\\d])${anyOf(spellings, "")}`),
      nameClue: new RegExp(anyOf(halves, GAP), "i"),
      proseClue: new RegExp(anyOf(halves, ""), "i"),
    };
  }

  // The terms one after the other.
  function phraseOf(terms) {
    const joined = (pattern) => terms.map((each) => each[pattern].source).join(GAP);
    return term(joined("inName"), joined("inProse"));
  }

  // Whether the term is the other one with more letters. No exact term goes on from a mistyped one.
  function goesOnFrom(term, other) {
    return term.inName.source.startsWith(other.inName.source) && term.inProse.source.startsWith(other.inProse.source);
  }

  return { wordsOf, exact, mistyped, phraseOf, goesOnFrom };
})();
