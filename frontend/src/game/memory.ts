import { type Card, UNSEEN } from "../rules/cards";
import type { Position } from "../rules/position";

/**
 * The cards that an undo turned face down again, so that turning one a second time needs no reply.
 * A face-down card never moves, so its spot names it.
 */
export class CardMemory {
  private readonly cards = new Map<string, Card>();

  note({ piles }: Position): void {
    for (const [pile, { cards, down }] of piles.entries()) {
      for (const [index, card] of cards.slice(0, down).entries()) {
        if (card !== UNSEEN) this.cards.set(`${pile}:${index}`, card);
      }
    }
  }

  fill(position: Position): Position {
    const piles = position.piles.map(({ cards, down }, pile) => ({
      down,
      cards: cards.map((card, index) =>
        card === UNSEEN ? (this.cards.get(`${pile}:${index}`) ?? card) : card,
      ),
    }));
    return { ...position, piles };
  }
}
