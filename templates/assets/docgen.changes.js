// Cuts a release's long list of changes short until it is asked for. The page lists the breaking ones first.

const FIRST_CHANGES = 12;

class ChangeList {
  constructor(list) {
    this.lines = [...list.children].map((element) => ({ element, isShown: true }));
    this.more = button("more", "", () => {
      this.expand(!this.isWhole);
      if (!this.isWhole) this.more.scrollIntoView({ block: "nearest" });
    });
    list.after(this.more);
    this.isWhole = false;
    this.narrow([]);
  }

  // Keeps the lines that hold the words. If none does, the words are elsewhere in the release, and all lines stay.
  narrow(words) {
    const holdsWords = (line) => holdsAll((line.text ??= line.element.textContent.toLowerCase()), words);
    const matches = words.length ? this.lines.filter(holdsWords) : [];
    this.kept = matches.length ? matches : this.lines;
    this.expand(this.isWhole);
  }

  expand(isWhole) {
    const isLong = this.kept.length > 2 * FIRST_CHANGES;
    const shown = new Set(isLong && !isWhole ? this.kept.slice(0, FIRST_CHANGES) : this.kept);
    for (const line of this.lines) {
      if (line.isShown !== shown.has(line)) show(line.element, !line.isShown);
      line.isShown = shown.has(line);
    }
    this.isWhole = isWhole;
    this.more.hidden = !isLong;
    this.more.ariaLabel = isWhole ? "Show fewer" : `Show all ${this.kept.length.toLocaleString("en")} changes`;
  }
}

// By the element of the release.
const changeLists = new Map(all(".version .changes").map((list) => [list.closest(".version"), new ChangeList(list)]));
if (changeLists.size) {
  const lists = [...changeLists.values()];
  views.set("changes", {
    save: () => lists.map((list) => list.isWhole),
    restore: (areWhole) => lists.forEach((list, index) => list.expand(Boolean(areWhole[index]))),
  });
}
