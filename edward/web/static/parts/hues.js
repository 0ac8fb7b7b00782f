// The colours of regions and states, which are the same on every view.

const REGION_HUES = 12;

export const STATES = ["active", "inactive", "dormant", "forgotten"];

/** `place` counts from the largest region. */
export const regionHue = (place) => (place < 0 ? "var(--even)" : `var(--region-${place % REGION_HUES})`);
export const stateHue = (state) => `var(--${state})`;
