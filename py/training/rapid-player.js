// A player for matches: npm's rapid-draughts. Each line in is a position, and each line out is its move.

import { createInterface } from "node:readline";

// It is installed only for matches, so the type checker must not look for it.
const peer = "rapid-draughts/english";
const { EnglishDraughts, EnglishDraughtsComputerFactory } = await import(peer);

// It counts squares from 0, and has its own order of bits.
const bitOf = new Map();
for (let bit = 0; bit < 32; bit++) {
  const { board } = EnglishDraughts.setup({ board: { dark: 1 << bit, light: 0, king: 0 } });
  bitOf.set(board.find((/** @type {{piece?: object}} */ square) => square.piece).position + 1, 1 << bit);
}

/** @param {number[]} squares */
const bitsOf = (squares) => squares.reduce((bits, square) => bits | bitOf.get(square), 0);

for await (const line of createInterface({ input: process.stdin })) {
  const [dark, light, kings, player, maxDepth] = JSON.parse(line);
  const game = EnglishDraughts.setup({
    player,
    board: { dark: bitsOf(dark), light: bitsOf(light), king: bitsOf(kings) },
  });
  const began = process.cpuUsage();
  const { origin, destination, captures } = await EnglishDraughtsComputerFactory.alphaBeta({ maxDepth })(game);
  const { user, system } = process.cpuUsage(began);
  const taken = captures.map((/** @type {number} */ square) => square + 1);
  console.log(JSON.stringify([origin + 1, destination + 1, taken, (user + system) / 1e6]));
}
