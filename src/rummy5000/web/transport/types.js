// The shapes of docs/protocol.md, and what the table's page offers to features mounted on it.

/** @import { Hint } from "../board/board.js" */

/**
 * @typedef {{ card: string, owner: number, points?: number, as?: string }} TableCard
 * @typedef {{ number: number, kind: "set" | "run", cards: TableCard[] }} Meld
 * @typedef {{ card: string, points: number }} ScoredCard
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} [bot]
 * @property {boolean} [host]
 * @property {boolean} [away]
 * @property {boolean} [stand_in]
 * @property {boolean} [ready]
 */

/**
 * @typedef {object} You
 * @property {number | null} seat
 * @property {boolean} host
 * @property {boolean} may_host
 * @property {boolean} turn
 * @property {boolean} draw
 * @property {boolean} pass
 * @property {number[]} takes
 * @property {string | null} undo
 * @property {boolean} skip
 * @property {number | null} nudge
 * @property {string | null} banned
 * @property {number} since
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {number} dealer
 * @property {string[]} wild_ranks
 * @property {{ card: string, count: number }[]} upcards
 * @property {string | null} extra_card
 * @property {string | null} [hash]
 * @property {number | null} [cut]
 * @property {number | null} [cutter]
 */

/**
 * @typedef {object} Position
 * @property {number | null} turn
 * @property {"pickup" | "play" | "discard" | null} step
 * @property {number} stock
 * @property {boolean} stock_low
 * @property {string[]} pile
 * @property {number[]} cards
 * @property {number[]} points
 * @property {number[]} floating
 * @property {string[]} debts
 * @property {boolean} stalled
 */

/**
 * @typedef {object} Cut
 * @property {number} window
 * @property {number} number
 * @property {number} dealer
 * @property {number} seat
 * @property {boolean} yours
 * @property {number} cards
 * @property {string} hash
 * @property {number | null} ends
 * @property {number | null} ms
 */

/**
 * @typedef {{ move: string, meld: number, end: "low" | "high" | null, picture: Meld }} CallOption
 * @typedef {object} Call
 * @property {number} window
 * @property {string} card
 * @property {number} discarder
 * @property {number | null} ends
 * @property {number | null} ms
 * @property {boolean} may_call
 * @property {boolean} may_pass
 * @property {"call" | "pass" | null} said
 * @property {CallOption[]} options
 */

/**
 * @typedef {object} SeatResult
 * @property {ScoredCard[]} table
 * @property {number} table_points
 * @property {ScoredCard[]} hand
 * @property {number} hand_points
 * @property {number} bonus
 * @property {number} penalty
 * @property {number} score
 * @property {number} total
 */

/**
 * @typedef {{ hash: string, salt: string, deck: string[], cut: number, cutter: number }} Proof
 * @typedef {object} Result
 * @property {number} window
 * @property {number} number
 * @property {number | null} went_out
 * @property {string} text
 * @property {SeatResult[]} seats
 * @property {Proof | null} proof
 */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string | null} code
 * @property {boolean} friends
 * @property {string | null} lesson
 * @property {string | null} practice The address of the review that this round came from.
 * @property {number | null} first_dealer
 * @property {string | null} rematch
 */

/**
 * @typedef {object} Settings
 * @property {"race" | "relaxed" | "sharp"} calls
 * @property {number} call_seconds
 * @property {number | null} turn_seconds
 * @property {string} speed
 * @property {boolean} hints
 */

/**
 * @typedef {object} HouseRules
 * @property {string | null} preset
 * @property {number} target
 * @property {Record<string, unknown>} changes
 * @property {string[]} words
 * @property {string} link
 */

/**
 * @typedef {object} Request
 * @property {number} id
 * @property {"take_seat" | "reclaim" | "finish"} kind
 * @property {number | null} seat
 * @property {string} text
 * @property {boolean} mine
 * @property {boolean} vote
 */

/**
 * @typedef {object} Sheet
 * @property {number[]} start
 * @property {number[][]} rounds
 * @property {number[]} totals
 * @property {{ name: string, total: number }[]} carried
 */

/**
 * @typedef {object} State
 * @property {Table} table
 * @property {Settings} settings
 * @property {HouseRules} rules
 * @property {"lobby" | "cut" | "play" | "call" | "result" | "over"} phase
 * @property {number} at
 * @property {string} prompt
 * @property {You} you
 * @property {string[] | null} hand
 * @property {Seat[]} seats
 * @property {number} watchers
 * @property {Round | null} round
 * @property {Position | null} board
 * @property {Meld[]} melds
 * @property {Cut | null} cut
 * @property {Call | null} call
 * @property {Result | null} result
 * @property {{ winner: number | null, agreed: boolean, text: string } | null} end
 * @property {Sheet} sheet
 * @property {{ ends: number, ms: number } | null} clock
 * @property {string | null} trouble
 * @property {Request[]} requests
 * @property {string[]} recap
 * @property {any} lesson What js/lessons/ shows, or null.
 */

/**
 * @typedef {object} TableEvent
 * @property {number} n
 * @property {string} kind
 * @property {number | null} seat
 * @property {string} text
 * @property {string[]} [cards]
 * @property {number} [meld]
 * @property {number[]} [beat]
 */

/**
 * @typedef {object} Play One thing that the selected cards can do.
 * @property {"meld" | "lay" | "steal"} kind
 * @property {number} meld
 * @property {string[]} moves
 * @property {Meld} picture
 * @property {number} points
 * @property {boolean} floats
 * @property {boolean} goes_out
 */

/**
 * @typedef {object} Choices The answer to a question about cards.
 * @property {Play[]} plays
 * @property {string | null} why_not
 * @property {string | null} discard
 * @property {string | null} discard_why_not
 * @property {"wild" | "playable" | null} discard_warning
 */

/**
 * @typedef {object} Pickup The answer to a question about a depth of the pile.
 * @property {string[]} cards
 * @property {string | null} debt
 * @property {string | null} move
 * @property {string[]} way
 * @property {string | null} way_text
 * @property {string | null} why_not
 */

/** @typedef {Hint & { reason: string }} Advice The answer to a request for a hint. */

/** @typedef {{ type: string } & Record<string, any>} Message */

/**
 * @typedef {object} Slots Elements that a feature may add to.
 * @property {HTMLElement} lobby The whole screen, shown only before the first deal.
 * @property {HTMLElement} bar Top right, with room for one icon button.
 * @property {HTMLElement} menu A section of the table's menu.
 * @property {HTMLElement} notices A stack that floats over the table and the score screen.
 * @property {HTMLElement} captions On the felt, above the pile. The melds make room for it.
 * @property {HTMLElement} actions The end of the row of actions.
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

export {};
