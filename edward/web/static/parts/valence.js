// Valence as a colour: blue when low, amber when high.

// A mean of several lines seldom lies further from neutral than this.
const FULL_COLOUR_AT = 0.24;

/** From -1 to 1. */
export const lean = (valence) => Math.max(-1, Math.min(1, (valence - 0.5) / FULL_COLOUR_AT));

export function tint(valence) {
  const share = Math.round(Math.abs(lean(valence)) * 100);
  return `color-mix(in oklab, var(${valence < 0.5 ? "--low" : "--high"}) ${share}%, var(--even))`;
}
