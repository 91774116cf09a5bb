// Reads the field tables as a tree. A node is a row or a definition, and the root stands for the page.

// `head` is the part of the element that is about the node itself, and `name` the part that names it.
function addNode(parent, element, head, name) {
  const node = { parent, element, head, name, id: head?.id, children: [], union: null, toggle: null };
  parent?.children.push(node);
  return node;
}

function readRows(table, head) {
  const nodes = [];
  const above = [head];
  const unionNumbers = JSON.parse(table?.parentElement.dataset.unions ?? "{}");
  for (const row of table?.tBodies[0].rows ?? []) {
    above.length = Math.min(above.length, 1 + Number(row.style.getPropertyValue("--depth")));
    const node = addNode(above.at(-1), row, row, row.firstElementChild);
    node.unionNumber = unionNumbers[row.id];
    above.push(node);
    nodes.push(node);
  }
  return nodes;
}

// Gives the root, and all other nodes in the order of the page.
function readTree() {
  const root = addNode(null);
  const nodes = [];
  for (const table of all(".fields:not(.definition *)")) nodes.push(readRows(table, root));
  for (const section of all(".definition")) {
    const definition = addNode(root, section, section.firstElementChild, one("h3", section));
    definition.isDefinition = true;
    nodes.push(definition, readRows(one(".fields", section), definition));
  }
  return { root, nodes: nodes.flat() };
}

function ancestorsOf(node) {
  const ancestors = [];
  for (let above = node.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

// Such as "3 fields".
function contentsOf({ children }) {
  const count = (nodes, noun) => `${nodes.length} ${noun}${nodes.length === 1 ? "" : "s"}`;
  const fields = children.filter((node) => !node.element.classList.contains("group"));
  if (fields.length) return count(fields, "field");
  return count(children, children[0].unionNumber ? "variant" : "case");
}

// The variants of each union among a node's children. A union whose variants are one row each reads best as a list.
function unionsUnder(parent) {
  const unions = new Map();
  for (const node of parent.children) {
    const number = node.unionNumber;
    if (!number) continue;
    if (!unions.has(number)) unions.set(number, []);
    unions.get(number).push(node);
  }
  return [...unions.values()].filter((variants) => variants.filter((node) => node.children.length).length > 1);
}
