// Reloads the page whenever the site has a new edition, so neither the page nor its notice is ever stale.
// It polls, because a browser allows few open streams to one host and people keep many tabs.
{
  const { edition, standIn } = document.currentScript.dataset;
  const stopped = document.querySelector(".docgen-stopped");
  const validating = document.querySelector(".docgen-validating");
  const placeKey = `docgen-place:${location.pathname}`;

  // A page of findings is short, so the reader's place is kept for when the real page is back.
  function reload() {
    if (standIn === undefined) sessionStorage.setItem(placeKey, scrollY);
    else sessionStorage.setItem("docgen-returning", placeKey);
    location.reload();
  }

  function returnToPlace() {
    if (sessionStorage.getItem("docgen-returning") !== placeKey) return;
    sessionStorage.removeItem("docgen-returning");
    const place = sessionStorage.getItem(placeKey);
    // A page that keeps its place in the history has returned there by itself.
    if (place && !history.state?.place) scrollTo({ top: Number(place), behavior: "instant" });
  }

  async function currentState() {
    try {
      const response = await fetch("/.docgen/state");
      return await response.json();
    } catch {
      return {};
    }
  }

  async function poll() {
    const { edition: current, isValidating } = await currentState();
    stopped.hidden = Boolean(current);
    validating.hidden = !isValidating;
    if (current && current !== edition) reload();
    else setTimeout(poll, current && !document.hidden ? 100 : 1000);
  }

  addEventListener("pageshow", () => setTimeout(returnToPlace));
  poll();
}
