// When the focused element is drawn anew or removed, the focus goes to what has taken its place.

const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";

const focusable = (element) =>
  [...element.querySelectorAll(FOCUSABLE)].filter((one) => one.checkVisibility());

export function keepFocusNear(main) {
  // For the focused element's ancestors, the nearest first: each one, and the element's place in it.
  let places = [];
  let focused;

  main.addEventListener("focusin", ({ target }) => {
    focused = target;
    places = [];
    for (let around = target; around !== main && (around = around.parentElement);)
      places.push([around, focusable(around).indexOf(target)]);
  });

  function restore() {
    const lost = document.activeElement === document.body || !document.activeElement.checkVisibility();
    if (!lost || !focused || focused.checkVisibility() || document.querySelector("dialog[open]")) return;
    for (const [around, place] of places) {
      const left = around.isConnected ? focusable(around) : [];
      if (left.length)
        return left[Math.min(Math.max(place, 0), left.length - 1)].focus({ preventScroll: true });
    }
    main.focus({ preventScroll: true });
  }

  const watched = { childList: true, subtree: true, attributeFilter: ["hidden"] };
  new MutationObserver(restore).observe(document.body, watched);
}
