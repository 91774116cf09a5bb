// Lets the browser lay out only the blocks of a long page that are near the window. All stay in the page, for
// find-in-page, screen readers and print. The others have a guessed height, so a place is kept by the blocks in view.

const BLOCKS = ".fields > tbody > tr, .definition, .version, .card, .catalog > li, .namespace, .releases, .run";
const ELEMENTS_OF_A_LONG_PAGE = 2000;
const SECTIONS_IN_A_RUN = 100;
const BLOCKS_ABOVE_A_TARGET = 3;
const BLOCKS_BELOW_A_TARGET = 15;
const REM_OF_AN_ENTRY = 4;

function guessHeight(block, entries) {
  block.style.containIntrinsicBlockSize = `auto ${REM_OF_AN_ENTRY * entries}rem`;
}

// Even a block that is passed over takes time in each frame, so thousands of sections are passed over by the run.
function gatherIntoRuns(sections) {
  const gathered = [];
  for (let start = SECTIONS_IN_A_RUN; start < sections.length; start += SECTIONS_IN_A_RUN) {
    const members = sections.slice(start, start + SECTIONS_IN_A_RUN);
    const run = make("div", { className: "run" });
    members[0].before(run);
    run.append(...members);
    guessHeight(run, members.length);
    gathered.push(run);
  }
  return gathered;
}

const runs = gatherIntoRuns(all("main > .releases"));
const lazyBlocks = document.getElementsByTagName("*").length > ELEMENTS_OF_A_LONG_PAGE ? all(BLOCKS) : [];
for (const block of lazyBlocks) block.classList.add("lazy");

// To measure an element for which this is false would make the browser lay out the block around it.
const isLaidOut = (element) => element.checkVisibility({ contentVisibilityAuto: true });

// For a link's target. It would drift if the blocks around it took their true heights only after the jump.
function layOutAround(element) {
  const shown = lazyBlocks.filter((block) => !block.closest(".off"));
  const precedes = (block) => !(element.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING);
  const at = shown.findLastIndex(precedes);
  for (const block of shown.slice(Math.max(0, at - BLOCKS_ABOVE_A_TARGET), at + BLOCKS_BELOW_A_TARGET)) {
    while (block.closest(".lazy")) block.closest(".lazy").classList.remove("lazy");
  }
}

// The indexes of the blocks in view, and of the last one above them.
function blocksInView() {
  let found = [];
  for (const [index, block] of lazyBlocks.entries()) {
    if (!isLaidOut(block)) continue;
    const { top, bottom } = block.getBoundingClientRect();
    if (top >= innerHeight) break;
    if (bottom <= 0) found = found.filter((each) => lazyBlocks[each].contains(block));
    found.push(index);
  }
  return found;
}

function scrollPlace() {
  const blocks = blocksInView();
  return { blocks, lastTop: lazyBlocks[blocks.at(-1)]?.getBoundingClientRect().top, top: scrollY };
}

// The page may have been edited since, so an index may name nothing, or a block that is hidden.
function returnTo({ blocks = [], lastTop, top }) {
  for (const index of blocks) lazyBlocks[index]?.classList.remove("lazy");
  const last = lazyBlocks[blocks.at(-1)];
  if (last?.checkVisibility()) scrollBy(0, last.getBoundingClientRect().top - lastTop);
  else scrollTo(0, top);
}
