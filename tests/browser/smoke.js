// Load, move, reply, reload. It drives the app in a frame, so it runs in any browser that can open an address.

const frame = document.querySelector("iframe");
const find = (selector) => frame.contentDocument?.querySelector(selector);
const moves = () => [...frame.contentDocument.querySelectorAll(".move-list li button")].map((move) => move.textContent);

async function until(what, holds) {
  for (let tries = 0; !holds(); tries++) {
    if (tries > 1200 || find('html[data-engine="failed"]'))
      throw new Error(`${what}: ${find("#notices")?.textContent}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

async function smoke() {
  frame.src = "./#play?opponent=8";
  await until("start", () => find('html[data-engine="ready"]'));
  for (const square of [11, 15]) {
    find(`[data-square="${square}"]`).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
  await until("reply", () => moves().length === 2);
  const played = moves().join();
  // Without the picture of the last view, the moves can only come back from storage, through Python.
  localStorage.clear();
  sessionStorage.clear();
  find("html").dataset.engine = "left";
  await new Promise((resolve) => setTimeout(resolve, 500));
  frame.contentWindow.location.reload();
  await until("reload", () => find('html[data-engine="ready"]') && moves().join() === played);
  return `passed ${played}`;
}

smoke()
  .catch((error) => `failed ${error}`)
  .then((result) => fetch(`result/${encodeURIComponent(result)}`));
