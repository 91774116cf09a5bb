// Adds the top-level fields and the definitions to the outline, and marks in it where the reader is.

const MOST_IN_OUTLINE = 200;
// A heading counts as reached when it is within this many pixels of the top of the window.
const READING_LINE = 160;

function outlineLink({ id, name, isDefinition }) {
  const label = (isDefinition ? name : (one("b", name) ?? one("code", name) ?? name)).textContent;
  // The variants of a union all start alike, as in `kind = "card"`.
  const short = label.split(isDefinition ? "." : " = ").at(-1);
  return make("a", { className: "minor", href: `#${id}`, title: label }, short);
}

function addToOutline(outline, heading, nodes) {
  if (nodes.length > MOST_IN_OUTLINE) return;
  one(`[href="#${heading}"]`, outline)?.after(make("div", { className: "within" }, ...nodes.map(outlineLink)));
}

function centre(link) {
  const list = link.parentElement;
  list.scrollTop += link.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 2;
}

function followReader(outline) {
  // A lazy block has its place before what is inside it is laid out.
  const blockOf = (target) => target?.closest(".definition.lazy, .namespace.lazy") ?? target;
  const stops = all("a", outline).map((link) => ({ link, target: blockOf(targetOf(link)) }));
  const isReached = ({ target }) => target && isLaidOut(target) && target.getBoundingClientRect().top < READING_LINE;
  let marked;
  addEventListener("scroll", () => {
    const link = stops.findLast(isReached)?.link;
    if (link === marked) return;
    marked?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    marked = link;
    if (link) centre(link);
  });
}

const outline = one(".outline");
if (outline) {
  addToOutline(outline, "fields", tree.root.children.filter((node) => !node.isDefinition));
  addToOutline(outline, "definitions", tree.root.children.filter((node) => node.isDefinition));
  followReader(outline);
}
