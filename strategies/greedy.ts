import { defineStrategy, type Player } from 'prsi-sim/core';
import { greedyMove } from './lib/greedy.js';

const player: Player = { choose: greedyMove };

export default defineStrategy({
  name: 'greedy',
  description: 'Plays from its longest suit, keeps cards of one rank together, and saves its overs.',
  create: () => player,
});
