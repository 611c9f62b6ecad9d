// The protocol's types, and what the table's page offers to features mounted on it.

/** @import { Hint } from "../board/board.js" */
/** @import { State, TableEvent } from "./protocol.js" */

/** @typedef {{ type: string } & Record<string, any>} Message */

/**
 * @typedef {object} Slots Elements that a feature may add to.
 * @property {HTMLElement} lobby The whole screen, shown only before the first deal.
 * @property {HTMLElement} bar Top right, with room for one icon button.
 * @property {HTMLElement} links Among the buttons at the top of the table's menu.
 * @property {HTMLElement} menu A section of the table's menu.
 * @property {HTMLElement} notices A stack that floats over the table and the score screen.
 * @property {HTMLElement} captions On the felt, above the pile. The melds make room for it.
 * @property {HTMLElement} actions The end of the row of actions.
 * @property {HTMLElement} cover Over the hand, while a shared device has it covered.
 * @property {HTMLElement} verdict Above the rows of the score screen, which fill a phone.
 * @property {HTMLElement} score Under the rows of the score screen.
 * @property {HTMLElement} next The score screen's foot. Anything here replaces "Next round".
 * @property {(seat: number) => HTMLElement} seat An overlay on one player's plate.
 */

/**
 * @typedef {object} TablePage What a feature's `mount(page)` is handed.
 * @property {string} id
 * @property {() => State | null} state
 * @property {(listener: (state: State, events: TableEvent[]) => void) => void} subscribe
 *   The listener runs after each state is drawn, with the events that have just happened.
 * @property {(type: string, listener: (message: Message) => void) => void} listen
 * @property {(command: Message, options?: { quiet?: boolean }) => Promise<Message>} send
 *   Adds the id, and sends until answered. A refusal is shown unless `quiet`.
 * @property {() => number} now The server's clock.
 * @property {(text: string) => void} say
 * @property {(name: string) => void} sound
 * @property {(hint: Hint | null) => void} highlight Points at cards until the position changes.
 * @property {() => void} closeMenu
 * @property {Slots} slots
 */

export * from "./protocol.js";
