// Keeps the reader's place while the tracker and calculators above it grow and shrink. Only a
// browser with no scroll anchoring of its own, such as Safari, needs this.

/** Runs `setUp`, and from then on holds still the first of `blocks` that is in view. */
export function holdPlace(blocks, setUp, signal) {
  let anchor, top;
  const note = () => {
    const hidden = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    anchor = blocks.find((block) => block.getBoundingClientRect().bottom > hidden);
    top = anchor?.getBoundingClientRect().top;
  };
  const restore = () => {
    const isNeeded = getComputedStyle(document.body).overflowAnchor !== "auto";
    if (isNeeded && anchor && scrollY) scrollBy(0, anchor.getBoundingClientRect().top - top);
    note();
  };
  note();
  setUp();
  restore();
  addEventListener("scroll", note, { signal });
  const sizes = new ResizeObserver(restore);
  for (const block of blocks) sizes.observe(block);
  signal.addEventListener("abort", () => sizes.disconnect());
}
