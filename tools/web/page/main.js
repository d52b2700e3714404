import { ask } from "./api.js";
import { Board } from "./board.js";
import { followKeys, followPointer } from "./board_input.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { Engine } from "./engine.js";
import { showEngine } from "./engine_panel.js";
import { GameBoard } from "./game_board.js";
import { showGameHeader } from "./game_header.js";
import { showGraph } from "./graph.js";
import { MoveList } from "./move_list.js";
import { offerNavigation } from "./navigation.js";
import { notify } from "./notice.js";
import { offerOpponent } from "./opponent.js";
import { showReview } from "./review_panel.js";
import { Session } from "./session.js";
import { resume } from "./storage.js";
import { offerExport, offerImport } from "./transfer.js";
import { errorText } from "./words.js";

async function start() {
  const session = new Session(await ask("setup"));
  const engine = new Engine(session);
  const board = new Board(byId("board"));
  const gameBoard = new GameBoard(board, session, engine);
  const editor = new Editor(board, session);
  const hand = () => (session.draft ? editor : gameBoard);
  followPointer(board, hand);
  followKeys(board, hand);
  new MoveList(session);
  showGameHeader(session);
  showEngine(session, engine, (move) => gameBoard.preview(move));
  showReview(session, engine);
  showGraph(session);
  offerNavigation(session, engine);
  offerOpponent(session, engine);
  offerImport(session);
  offerExport(session);
  await resume(session);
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
