// What the server sends. `docs/analysis.md` describes the analysis and the review.

/** @typedef {"white" | "black"} Side */
/** @typedef {Side | "draw"} Result */
/** @typedef {Side | "king"} Piece */
/** @typedef {Record<string, Piece>} Pieces By the name of the square. */

/**
 * @typedef {object} Setup
 * @property {number} instance Tells one start of the server from the next.
 * @property {string} rules
 * @property {string[]} presets
 * @property {string[]} models
 * @property {string[]} levels
 * @property {number} level Counted from 1.
 * @property {number} max_visits
 * @property {number} review_visits
 * @property {number} max_file_bytes
 * @property {GameRecord | null} game The one that the command line named.
 * @property {string} game_digest
 */

/**
 * @typedef {object} Position
 * @property {string} position
 * @property {string[]} moves Those that led here.
 * @property {Side} mover
 * @property {Pieces} pieces
 * @property {Record<string, string[]>} legal Each move, with the squares that it captures.
 * @property {string[]} captured By the last move.
 * @property {string[]} escapes The king's open lines, as moves.
 * @property {Result | null} result
 * @property {string | null} reason
 * @property {string} status Whose turn it is, or how the game ended, in words.
 * @property {string | null} ending Why it ended, in a sentence.
 * @property {Record<string, string[]>} squares The special ones, by kind.
 */

/**
 * @typedef {object} RecordedMove
 * @property {string} move
 * @property {string} comment
 * @property {RecordedMove[][]} variations Each begins with a move in place of this one.
 */

/**
 * @typedef {object} GameRecord
 * @property {string} rules
 * @property {boolean} [rules_assumed] Its file named none, so they are not written to one.
 * @property {string | null} start Null for the rules' own.
 * @property {[string, string][]} tags
 * @property {string} comment
 * @property {RecordedMove[]} moves
 * @property {Result | null} result
 * @property {string | null} [reason] For that result.
 */

/**
 * One side's part of a review, in brief.
 * @typedef {object} Showing
 * @property {number} accuracy
 * @property {number} moves
 * @property {{ply: number, move: string, best: string, loss: number}[]} worst
 */

/**
 * What the library keeps beside a record.
 * @typedef {object} Notes
 * @property {boolean} continued The main line is no longer the one that ended in the result.
 * @property {{line: string[], report: Review, running?: boolean}[]} reviews
 * @property {{engine: Side, level: number} | null} opponent
 * @property {{pieces: Pieces, mover: string, text: string, changed: boolean} | null} draft The editor's.
 * @property {Record<Side, Showing> | null} showing
 */

/** @typedef {GameRecord & Notes} Entry */
/** @typedef {Omit<Entry, "reviews"> & {id: string, modified: number, fault?: string}} Listed With a fault, it has no record. */

/** @typedef {{topic: string, text: string, examples: {svg: string, caption: string}[]}} RuleTopic */
/** @typedef {{summary: string, topics: RuleTopic[]}} RuleBook */

/**
 * @typedef {object} Verdict
 * @property {number} white
 * @property {number} draw
 * @property {number} black
 * @property {{winner: Result, plies: number, exact?: boolean} | null} proven
 * @property {number | null} [plies_left]
 */

/** @typedef {{move: string, twins?: string[], pv: string[]}} Continuation */
/** @typedef {Verdict & Continuation & {visits: number, prior: number}} Candidate */
/** @typedef {Verdict & {visits: number, stopped: string | null, fort?: Side | "both" | null, moves: Candidate[]}} Analysis */

/**
 * @typedef {object} Judgement
 * @property {number} ply
 * @property {Side} side
 * @property {string} move
 * @property {string} best
 * @property {number} loss
 * @property {"inaccuracy" | "mistake" | "blunder" | null} fault
 * @property {Verdict} before
 * @property {string[]} best_pv
 */
/** @typedef {Verdict & Judgement} MoveReview */

/**
 * @typedef {object} Review
 * @property {number} plies
 * @property {boolean} complete
 * @property {Record<Side, {accuracy?: number | null, worst: number[]}>} summary
 * @property {number | null} turning_point
 * @property {MoveReview[]} moves Until it is complete, only the game's last ones.
 */

/** @typedef {Record<Result, number> & {games: number, ply_limit: number, white_score: number | null}} GameCounts */
/** @typedef {GameCounts & {move: string, twins: string[], verdict: Verdict | null}} OpeningMove */
/** @typedef {GameCounts & {moves: OpeningMove[], complete: boolean}} Openings */

/** @typedef {{rules: string, position: string, plies: number, line: string[]}} Puzzle */
/** @typedef {{puzzles: Puzzle[], searched: number, games: number}} PuzzleReport The new ones. */
/** @typedef {{winner: Side | null, line: string[]}} Solution */

export {};
