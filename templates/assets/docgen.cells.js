// Cuts very long cells and facts short until they are asked for.

// By column, the number of characters that a cell shows whole.
const LONGEST_CELL = [Infinity, Infinity, 200, 700, 320];
const LONGEST_FACT = 700;

function clampLongCells(rows, facts) {
  const expanded = new Set();
  const updates = new Map();

  function clamp(cell, key) {
    const content = make("div", {}, ...cell.childNodes);
    const more = button("more", "", () => expand(!expanded.has(key)));
    function expand(isWhole) {
      if (isWhole) expanded.add(key);
      else expanded.delete(key);
      content.className = isWhole ? "" : "clamp";
      more.ariaLabel = isWhole ? "Show less" : "Show all";
    }
    content.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && expand(true));
    cell.append(content, more);
    updates.set(key, expand);
    expand(false);
  }

  for (const row of rows) {
    [...row.children].forEach((cell, column) => {
      if (column > 1 && cell.textContent.length > LONGEST_CELL[column]) clamp(cell, `${column} ${row.id}`);
    });
  }
  for (const [index, fact] of facts.entries()) {
    if (fact.textContent.length > LONGEST_FACT) clamp(fact, `fact ${index}`);
  }
  views.set("cells", {
    save: () => [...expanded],
    restore: (keys) => updates.forEach((expand, key) => expand(keys.includes(key))),
  });
}

if (one(".fields, .facts")) clampLongCells(all(".fields > tbody > tr"), all(".facts dd"));
