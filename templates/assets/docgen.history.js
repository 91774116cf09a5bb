// Makes links and Back exact. Each entry of the history keeps the state of the views and the place on the page,
// since the place that a browser remembers is wrong once other rows show.

const PAUSE_BEFORE_SAVING = 200;
let savingTimer;

function savePlace() {
  clearTimeout(savingTimer);
  const states = Object.fromEntries([...views].map(([name, view]) => [name, view.save()]));
  const focusedLink = [...document.links].indexOf(document.activeElement);
  history.replaceState({ ...history.state, place: { states, focusedLink, ...scrollPlace() } }, "");
}

function savePlaceSoon() {
  clearTimeout(savingTimer);
  savingTimer = setTimeout(savePlace, PAUSE_BEFORE_SAVING);
}

function reveal(element) {
  for (const view of views.values()) view.reveal?.(element);
  layOutAround(element);
}

// Goes to the saved place of an entry that was visited, and to the target of a new one.
function arrive() {
  const place = history.state?.place;
  const target = targetOf(location);
  one(".targeted")?.classList.remove("targeted");
  target?.closest(".fields > tbody > tr")?.classList.add("targeted");
  if (place) {
    for (const [name, state] of Object.entries(place.states)) views.get(name)?.restore(state);
    document.links[place.focusedLink]?.focus({ preventScroll: true });
    returnTo(place);
  } else if (target) {
    reveal(target);
    target.scrollIntoView();
  }
}

// This runs before the browser follows the link, so the browser finds its target uncovered.
function leave(event) {
  const link = event.target.closest("a[href]");
  if (!link) return savePlaceSoon();
  savePlace();
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  const target = link.getAttribute("href").startsWith("#") && targetOf(link);
  if (!target || opensElsewhere) return;
  reveal(target);
  // Such a link makes no new entry, and the saved place would take the reader back to the link.
  if (link.hash === location.hash) history.replaceState({ ...history.state, place: null }, "");
}

if (views.size) {
  history.scrollRestoration = "manual";
  addEventListener("click", leave);
  addEventListener("popstate", arrive);
  addEventListener("input", savePlaceSoon);
  addEventListener("scroll", savePlaceSoon);
  addEventListener("beforeunload", savePlace);
  arrive();
}
