/** A card's height divided by its width. */
export const CARD_ASPECT = 1.4;

/** The share of a card's height that must show for its rank and suit to be read. */
export const INDEX_STRIP = 0.25;
