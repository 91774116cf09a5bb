// Buttons that copy a field's path, a link or an example.

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page that is served over plain http has only the older way.
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) throw new Error("the browser refused to copy");
}

function copyButton(label, text) {
  return button("copy", label, async ({ target }) => {
    target.ariaLabel = await copy(text()).then(() => "Copied", () => "Not allowed");
    setTimeout(() => (target.ariaLabel = label), 1200);
  });
}

const linkTo = (id) => `${location.href.split("#")[0]}#${id}`;

function addRowTools({ target }) {
  const row = target.closest?.(".fields > tbody > tr[id]");
  if (!row || one(".row-tools", row)) return;
  const tools = make("span", { className: "row-tools" });
  const path = one("code", row.cells[0]);
  if (path) tools.append(copyButton("Copy path", () => path.textContent));
  tools.append(copyButton("Copy link", () => linkTo(row.id)));
  row.cells[0].append(tools);
}

function addCardTools(card) {
  const tools = make("span", { className: "card-tools" });
  const heading = one("h3[id]", card);
  const value = one(":scope > pre", card);
  if (heading) tools.append(copyButton("Link", () => linkTo(heading.id)));
  if (value) tools.append(copyButton("Copy", () => value.textContent));
  card.append(tools);
}

addEventListener("pointerover", addRowTools);
addEventListener("focusin", addRowTools);
all(".card, .checked").forEach(addCardTools);
