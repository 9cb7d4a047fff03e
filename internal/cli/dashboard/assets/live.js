// Keeps the page current by fetching it again. Only the nodes that differ are touched, so focus, a selection
// and scroll positions survive.
"use strict";

const interval = 1500;
let latest = 0;

function reconcile(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeName !== fresh.nodeName || shown.nodeType !== Node.ELEMENT_NODE) {
    shown.replaceWith(fresh);
    return;
  }
  for (const { name } of [...shown.attributes]) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  const before = [...shown.childNodes];
  const after = [...fresh.childNodes];
  after.forEach((node, i) => (i < before.length ? reconcile(before[i], node) : shown.append(node)));
  before.slice(after.length).forEach((node) => node.remove());
}

// A link that has moved to another row takes the focus with it, so that Enter opens what was chosen.
function keepingFocus(change) {
  const focused = document.activeElement;
  const href = focused.getAttribute("href");
  const selector = focused.id ? `#${focused.id}` : href && `main a[href="${CSS.escape(href)}"]`;
  change();
  if (selector && !document.activeElement.matches(selector) && !focused.closest("header")) {
    document.querySelector(selector)?.focus({ preventScroll: true });
  }
}

async function refresh() {
  const request = ++latest;
  const html = await fetch(location.href).then((response) => response.text()).catch(() => null);
  if (request !== latest) return;
  document.getElementById("offline").hidden = html !== null;
  const page = new DOMParser().parseFromString(html ?? "", "text/html");
  const main = page.querySelector("main");
  if (!main) return;
  document.title = page.title;
  keepingFocus(() => reconcile(document.querySelector("main"), main));
}

async function poll() {
  if (!document.hidden) await refresh();
  setTimeout(poll, interval);
}

document.addEventListener("input", ({ target }) => {
  if (target.id !== "filter") return;
  history.replaceState(null, "", target.value ? `/?${new URLSearchParams({ q: target.value })}` : "/");
  refresh();
});

document.addEventListener("keydown", (event) => {
  const filter = document.getElementById("filter");
  if (event.key === "/" && filter && event.target !== filter && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    filter.focus();
  }
});

setTimeout(poll, interval / 5);
