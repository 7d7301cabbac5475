// The game viewer. Users' text reaches the page only through textContent.
"use strict";

const byId = (id) => document.getElementById(id);
const { board, players, games } = JSON.parse(byId("data").textContent);

// A cell is drawn ten units wide.
const UNIT = 10;
const MARKS = { X: "M3 3l4 4M7 3l-4 4", O: "M5 2.6a2.4 2.4 0 1 0 .01 0z" };
const OTHER = { X: "O", O: "X" };
const SCORES = { X: "1–0", O: "0–1", draw: "½–½" };
const DRAWS = { full: "the board is full", dead: "nobody can complete a line" };

const isForfeit = (game) => game.reason !== "line" && game.result !== "draw";
const KINDS = {
  any: () => true,
  decisive: (game) => game.result !== "draw",
  drawn: (game) => game.result === "draw",
  forfeited: isForfeit,
  blundered: (game) => game.blunders.length > 0,
};

const view = { listed: [], game: null, ply: 0 };

const sideOf = (moveNumber) => (moveNumber % 2 === 1 ? board.first : OTHER[board.first]);
const nameOf = (cell) => board.names[cell - 1];
const blunderAt = (game, ply) => game.blunders.find((blunder) => blunder.number === ply);
// Values run backwards from the last position, as far as the solver got.
const valueAt = (game, ply) => game.values[game.moves.length - ply];

function addShape(parent, tag, attributes, label = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = label;
  return parent.appendChild(shape);
}

// Draws one layer, and returns its cells.
function drawLayer(layer) {
  const area = board.width * board.height;
  const columns = board.custom ? Math.min(board.width, 12) : board.width;
  const rows = Math.ceil(area / columns);
  const room = board.layers > 1 ? 130 : 440;
  const pixels = Math.max(20, Math.min(76, room / Math.max(columns, rows)));
  const fontSize = (Math.min(12, pixels / 2) * UNIT) / pixels;
  const margin = fontSize * 1.8;
  const [width, height] = [columns * UNIT + margin, rows * UNIT + margin];
  const svg = addShape(byId("board"), "svg", {
    viewBox: `${-margin} ${-margin} ${width} ${height}`,
    width: (width * pixels) / UNIT,
    "font-size": fontSize,
  });
  const outside = -margin / 2;
  if (board.layers > 1) addShape(svg, "text", { x: outside, y: outside }, `:${layer + 1}`);

  return board.names.slice(layer * area, (layer + 1) * area).map((name, index) => {
    const [x, y] = [(index % columns) * UNIT, Math.floor(index / columns) * UNIT];
    const [, letters, number] = name.match(/^([a-z]*)(\d+)/);
    const cell = addShape(svg, "g", { transform: `translate(${x} ${y})` });
    addShape(cell, "rect", { x: 0.4, y: 0.4, width: 9.2, height: 9.2, rx: 0.8 });
    if (board.custom) addShape(cell, "text", { x: UNIT / 2, y: 1.7, "font-size": 1.8 }, name);
    if (letters && y === 0) addShape(svg, "text", { x: x + UNIT / 2, y: outside }, letters);
    if (letters && x === 0) addShape(svg, "text", { x: outside, y: y + UNIT / 2 }, number);
    addShape(cell, "path", {});
    return cell;
  });
}

const cells = Array.from({ length: board.layers }, (_, layer) => drawLayer(layer)).flat();

function outcome(game) {
  if (game.result === "draw") return `Drawn: ${DRAWS[game.reason]}.`;
  const [winner, loser] = [players[game[game.result]], players[game[OTHER[game.result]]]];
  return isForfeit(game) ? `${loser} forfeits (${game.reason}).` : `${winner} wins.`;
}

function describeBlunder(game, blunder) {
  const word = (value) =>
    value === "draw" ? "draw" : value === sideOf(blunder.number) ? "win" : "loss";
  const [before, after] = [blunder.number - 1, blunder.number].map((ply) => valueAt(game, ply));
  const better = blunder.better.slice(0, 6).map(nameOf).join(", ");
  const advice = better && ` Better: ${better}.`;
  return `A blunder: it turns a ${word(before)} into a ${word(after)}.${advice}`;
}

function comment(game, ply) {
  const [blunder, value] = [blunderAt(game, ply), valueAt(game, ply)];
  const sentences = ["The empty board."];
  if (ply > 0) {
    const mover = ply <= game.opening ? "the opening" : players[game[sideOf(ply)]];
    sentences[0] = `Move ${ply}: ${mover} puts ${sideOf(ply)} on ${nameOf(game.moves[ply - 1])}.`;
  }
  if (blunder) sentences.push(describeBlunder(game, blunder));
  if (ply === game.moves.length) sentences.push(outcome(game));
  else if (value && !blunder) {
    sentences.push(`With perfect play, ${value === "draw" ? "a draw" : `${value} wins`}.`);
  }
  return sentences.join(" ");
}

function showPly(wanted) {
  const { game } = view;
  const ply = Math.max(0, Math.min(game.moves.length, wanted));
  const blunder = blunderAt(game, ply);
  const played = new Map(game.moves.slice(0, ply).map((cell, index) => [cell, index + 1]));
  const winning = ply === game.moves.length ? game.winning : [];
  view.ply = ply;
  cells.forEach((shape, index) => {
    const number = played.get(index + 1);
    const side = number ? sideOf(number) : "";
    shape.setAttribute("class", side);
    shape.classList.toggle("last", number === ply);
    shape.classList.toggle("blunder", Boolean(blunder) && number === ply);
    shape.classList.toggle("better", Boolean(blunder) && blunder.better.includes(index + 1));
    shape.classList.toggle("winning", winning.includes(index + 1));
    shape.lastChild.setAttribute("d", side && MARKS[side]);
  });
  [...byId("moves").children].forEach((button, index) => {
    button.setAttribute("aria-current", index + 1 === ply);
  });
  byId("comment").textContent = comment(game, ply);
  byId("comment").classList.toggle("blunder", Boolean(blunder));
  byId("board").setAttribute("aria-label", `The board after ${ply} moves`);
}

function moveButton(game, cell, number) {
  const button = document.createElement("button");
  button.textContent = nameOf(cell) + (blunderAt(game, number) ? "??" : "");
  button.className = sideOf(number);
  button.classList.toggle("opening", number <= game.opening);
  button.classList.toggle("blunder", Boolean(blunderAt(game, number)));
  button.addEventListener("click", () => showPly(number));
  return button;
}

function describeCheck(game) {
  const first = game.moves.length - game.values.length + 2;
  if (first <= game.opening + 1) return "Every move was checked for blunders (??).";
  if (first > game.moves.length) return "The solver could not check these moves quickly.";
  return `Moves from ${first} on were checked for blunders (??); earlier ones take too long.`;
}

function showGame(game) {
  view.game = game;
  byId("game").hidden = !game;
  byId("none").hidden = Boolean(game);
  if (!game) return;
  byId("list").selectedIndex = view.listed.indexOf(game);
  byId("caption").textContent =
    `Game ${game.number}: ${players[game.X]} (X) against ${players[game.O]} (O)`;
  byId("moves").replaceChildren(...game.moves.map((cell, i) => moveButton(game, cell, i + 1)));
  byId("checked").textContent = describeCheck(game);
  byId("next-blunder").disabled = game.blunders.length === 0;
  const details = [game.message, game.traceback, game.output && `It printed:\n${game.output}`];
  byId("details").textContent = details.filter(Boolean).join("\n");
  byId("details").hidden = !details.some(Boolean);
  showPly(game.moves.length);
}

function listGames() {
  const [player, opponent] = [byId("player").value, byId("opponent").value];
  const is = (choice, place) => choice === "" || Number(choice) === place;
  const meets = (a, b) => is(player, a) && is(opponent, b);
  view.listed = games
    .filter(KINDS[byId("kind").value])
    .filter((game) => meets(game.X, game.O) || meets(game.O, game.X));
  const label = (game) =>
    `${game.number}. ${players[game.X]} ${SCORES[game.result]} ${players[game.O]}` +
    (isForfeit(game) ? ` (${game.reason})` : "");
  byId("list").replaceChildren(...view.listed.map((game) => new Option(label(game))));
  showGame(view.listed[0]);
}

function followLink({ player = "", opponent = "", game }) {
  [byId("player").value, byId("opponent").value, byId("kind").value] = [player, opponent, "any"];
  listGames();
  if (game) showGame(games.find((candidate) => candidate.number === Number(game)));
}

function showNextBlunder() {
  const { blunders } = view.game;
  const next = blunders.find((blunder) => blunder.number > view.ply) || blunders[0];
  if (next) showPly(next.number);
}

const showNeighbour = (step) =>
  showGame(view.listed[view.listed.indexOf(view.game) + step] || view.game);

const ACTIONS = {
  ArrowLeft: () => showPly(view.ply - 1),
  ArrowRight: () => showPly(view.ply + 1),
  Home: () => showPly(0),
  End: () => showPly(Infinity),
  b: showNextBlunder,
  n: () => showNeighbour(1),
  p: () => showNeighbour(-1),
};

document.addEventListener("keydown", (event) => {
  const action = ACTIONS[event.key] || ACTIONS[event.key.toLowerCase()];
  const inMenu = event.target.matches("select:not(#list)");
  if (!action || !view.game || inMenu || event.ctrlKey || event.metaKey || event.altKey) return;
  // Home and End scroll the page as usual until the viewer is in sight.
  const inSight = byId("game").getBoundingClientRect().top < window.innerHeight;
  if (inSight) event.preventDefault();
  action();
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.key) ACTIONS[target.dataset.key]();
  else if (target.matches("[data-player], [data-game]")) followLink(target.dataset);
});

for (const id of ["player", "opponent"]) {
  byId(id).append(...players.map((name, place) => new Option(name, place)));
}
for (const id of ["player", "opponent", "kind"]) byId(id).addEventListener("change", listGames);
byId("list").addEventListener("change", () => showGame(view.listed[byId("list").selectedIndex]));
listGames();
