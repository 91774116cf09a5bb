// What the other scripts share. The build joins them all into assets/docgen.js. Every page reads fully without it.

const one = (selector, parent = document) => parent.querySelector(selector);
const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The stylesheet shows the label. So it is no part of the page's text, and is neither filtered nor copied.
function button(className, label, onclick) {
  return make("button", { type: "button", className, ariaLabel: label, onclick });
}

// Only a screen hides what is off, so a printed page is whole.
function show(element, isShown) {
  element?.classList.toggle("off", !isShown);
}

// The element that the fragment of a link or of the location names.
function targetOf({ hash }) {
  const id = hash.slice(1);
  try {
    return document.getElementById(decodeURIComponent(id));
  } catch {
    return document.getElementById(id);
  }
}

const wordsOf = (query) => query.toLowerCase().split(/\s+/).filter(Boolean);
const holdsAll = (text, words) => words.every((word) => text.includes(word));

function textsOnScreen(nodes, texts = []) {
  for (const node of nodes) {
    if (node instanceof Text) texts.push(node);
    else if (!node.classList?.contains("off")) textsOnScreen(node.childNodes, texts);
  }
  return texts;
}

// Highlights the words within the elements, in place of all that was highlighted.
// A path may be in several texts, so each of its names is looked for by itself.
function markWords(elements, words) {
  if (!CSS.highlights) return;
  const marks = new Highlight();
  const names = words.flatMap((word) => word.split(/[./](?=[a-z])/)).filter(Boolean);
  const pattern = new RegExp(names.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|"), "gi");
  for (const text of names.length ? textsOnScreen(elements) : []) {
    for (const { index, 0: name } of text.data.matchAll(pattern)) {
      const end = index + name.length;
      marks.add(new StaticRange({ startContainer: text, startOffset: index, endContainer: text, endOffset: end }));
    }
  }
  CSS.highlights.set("match", marks);
}

// The parts of this page that a reader can change, by name. docgen.history.js calls their methods:
// `save()` gives the state as plain data, `restore(state)` takes it back, and `reveal(element)`, if any, uncovers one.
const views = new Map();
