// Polls, because a browser allows few open streams to one host and people keep many tabs.
{
  const { edition } = document.currentScript.dataset;
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "findings";

  function showFindings(findings) {
    const text = findings.join("\n\n");
    if (dialog.lastChild?.textContent === text) return;
    dialog.innerHTML = "<h2>The build would fail</h2><pre></pre>";
    dialog.lastChild.textContent = text;
    if (!dialog.open) dialog.showModal();
  }

  async function poll() {
    const state = await fetch("/.docgen/state").then((response) => response.json(), () => null);
    if (state && state.edition !== edition) {
      if (!state.findings.length) return location.reload();
      showFindings(state.findings);
    }
    setTimeout(poll, state && !document.hidden ? 100 : 1000);
  }
  poll();
}
