import { Analyst } from "./analyst.js";
import { ask } from "./api.js";
import { Board } from "./board.js";
import { followKeys, followPointer } from "./board_input.js";
import { BookPanel } from "./book_panel.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import { showEngine } from "./engine_panel.js";
import { offerExercises } from "./exercise_panel.js";
import { offerExport } from "./export_dialog.js";
import { GameBoard } from "./game_board.js";
import { showGameHeader } from "./game_header.js";
import { showGraph } from "./graph.js";
import { offerImport } from "./import_dialog.js";
import { Library } from "./library.js";
import { offerLibrary } from "./library_dialog.js";
import { MoveList } from "./move_list.js";
import { offerNavigation } from "./navigation.js";
import { notify } from "./notice.js";
import { OpeningsPanel } from "./openings_panel.js";
import { offerOpponent, opponentJob } from "./opponent.js";
import { ReasonsPanel } from "./reasons_panel.js";
import { showReview } from "./review_panel.js";
import { Reviewer } from "./reviewer.js";
import { offerRules } from "./rules_dialog.js";
import { Session } from "./session.js";
import { announceMoves } from "./speech.js";
import { resume } from "./startup.js";
import { offerTabs } from "./tabs.js";
import { errorText } from "./words.js";

async function start() {
  const session = new Session(await ask("setup"));
  const library = new Library();
  const analyst = new Analyst(session);
  const reviewer = new Reviewer(session, library);
  const openings = new OpeningsPanel(session);
  const book = new BookPanel(session);
  const engine = new Engine(session);
  engine.serve(
    () => opponentJob(session),
    () => session.exercise?.job() ?? null,
    () => openings.job(),
    () => book.job(),
    () => reviewer.job(),
    () => analyst.job(),
  );

  const board = new Board(byId("board"));
  const gameBoard = new GameBoard(board, session);
  const editor = new Editor(board, session);
  const hand = () => (session.game.draft ? editor : gameBoard);
  followPointer(board, hand);
  followKeys(board, hand);
  announceMoves(session);
  new MoveList(session);
  showGameHeader(session, library);
  const reasons = new ReasonsPanel(session, (line) => gameBoard.preview(line, "shown"));
  showEngine(session, engine, analyst, (line) => {
    gameBoard.preview(line.slice(0, 1), "best");
    reasons.explain(line);
  });
  offerTabs(session);
  showReview(session, reviewer);
  showGraph(session);
  offerNavigation(session, reviewer);
  offerOpponent(session, analyst);
  offerExercises(session);
  offerRules(session);
  offerLibrary(session, library, reviewer);
  offerImport(session, library);
  offerExport(session);
  await resume(session, library);
  for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
  await reviewer.resumeAll();
  // Games then needs only what has changed. If this fails, it will ask again.
  library.list().catch(() => {});
}

// Whatever the server refuses ends up here, unless a dialog has a better place for it.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(errorText(event.reason));
});
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
start();
