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
 * @property {Entry | null} game The one that the command line named.
 * @property {string | null} game_digest
 * @property {boolean} [books]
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
 * @property {string[][]} routes The king's shortest ways out, if nothing else were to move.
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
 * @property {{ply: number, move: string, loss: number}[]} worst
 */

/**
 * What the library keeps beside a record.
 * @typedef {object} Notes
 * @property {string[] | null} played The moves of the game, if somebody played it. They are the record's main line.
 * @property {string[] | null} shown The line that the user has put in its place.
 * @property {number} repeat How many games that are just the same came before it in its file.
 * @property {{line: string[], report: Review, running?: boolean}[]} reviews
 * @property {{engine: Side, level: number} | null} opponent
 * @property {{pieces: Pieces, mover: string, text: string, changed: boolean} | null} draft The editor's.
 */

/** @typedef {GameRecord & Notes} Entry */

/**
 * An entry in brief. With a fault, it has only an id and a time.
 * @typedef {object} Listed
 * @property {string} id
 * @property {number} modified
 * @property {string} [fault]
 * @property {string} origin The same for all copies of a game.
 * @property {string} rules
 * @property {[string, string][]} tags
 * @property {string} comment
 * @property {number} plies
 * @property {string} opening
 * @property {boolean} played
 * @property {Result} [result]
 * @property {boolean} [in_progress]
 * @property {boolean} [diagram]
 * @property {Record<Side, Showing>} [showing]
 */

/** @typedef {{first: string, games: number, known: number, warnings: string[], choices?: string[]}} Imported */

/** @typedef {{topic: string, text: string, examples: {svg: string, caption: string}[]}} RuleTopic */
/** @typedef {{summary: string, aim: string, topics: RuleTopic[]}} RuleBook */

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
 * @property {string[]} pv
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

/** @typedef {{kind: string, text: string, line: string[], follows: boolean}} Reason */
/** @typedef {{analysis: Analysis | null, open_moves: number, file: string, positions: number, ended?: boolean}} BookPage */
/** @typedef {{path: string[], right: string[], line: string[]}} Drill */

export {};
