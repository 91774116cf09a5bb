// Finds the nodes of the tree that a filter's words match.

const MOST_OPENED_BY_NAME = 5;

// Lower-case texts, read once: a node's name, all its words, and the names of the definition and variants around it.
function textsOf(node) {
  if (node.texts) return node.texts;
  const name = node.name.textContent.toLowerCase();
  const own = [...node.head.children].map((part) => part.textContent).join(" ").toLowerCase();
  const around = node.parent.element ? textsOf(node.parent).inside : "";
  const isHeading = node.isDefinition || node.element.classList.contains("group");
  node.texts = { name, own, whole: `${own} ${around}`, inside: isHeading ? `${around} ${name}` : around, isHeading };
  return node.texts;
}

// Words may also name what is around a node, as in "container image". Those that match by name come first.
function findMatches(nodes, words) {
  const byName = [];
  const byText = [];
  for (const node of nodes) {
    const { name, own, whole } = textsOf(node);
    if (!holdsAll(whole, words)) continue;
    if (words.some((word) => name.includes(word))) byName.push(node);
    else if (words.some((word) => own.includes(word))) byText.push(node);
  }
  return [...byName, ...byText];
}

const rules = all(".rules > li").map((element) => ({ element, text: element.textContent.toLowerCase() }));

// Shows only the rules that hold the words, and gives those.
function filterRules(words) {
  const kept = [];
  for (const { element, text } of rules) {
    const isKept = holdsAll(text, words);
    show(element, isKept);
    if (isKept) kept.push(element);
  }
  show(one("#rules"), kept.some((element) => !element.closest(".definition")));
  return kept;
}

// What a filter shows: `kept` are the matches and all above them, and `narrowed` show no other children than those.
// A definition or a variant that is asked for by name shows all its rows.
function narrowTo(matches, words, root) {
  const narrowed = new Set([root, ...matches.flatMap(ancestorsOf)]);
  const kept = new Set([...narrowed, ...matches]);
  const open = new Set(narrowed);
  const headings = matches.filter((node) => textsOf(node).isHeading && holdsAll(textsOf(node).name, words));
  if (headings.length <= MOST_OPENED_BY_NAME) {
    for (const heading of headings) {
      narrowed.delete(heading);
      open.add(heading);
    }
  }
  return { kept, narrowed, open };
}
