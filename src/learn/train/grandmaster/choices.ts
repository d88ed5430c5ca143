// The choices of one game, and the lesson that they give each head: Watkins's Q(λ), on afterstates.
import { ENDING_HEAD, JUDGING_HEAD, MAX_CHOICES, PLAYING_HEAD } from '../../network/layout.js';
import type { LearningNetwork } from './networks.js';

/** How much of a target comes from later in the game rather than from the very next estimate. */
const LAMBDA = 0.5;
/** Each further choice costs the playing head a little. Otherwise putting off the end looks as good as winning. */
const DISCOUNT = 0.999;
/** What each further choice costs the ending head. */
const ENDING_DISCOUNT = 0.96;
/** The ending head matters least, so it gets less of a say in the layers that all heads share. */
const ENDING_WEIGHT = 0.25;

const HEADS = [PLAYING_HEAD, JUDGING_HEAD, ENDING_HEAD];

export class Choices {
  private readonly seats = new Uint8Array(MAX_CHOICES);
  private readonly strayed = new Uint8Array(MAX_CHOICES);
  /** By choice and head: the chances of the move that was made, and of the one that the player would have made. */
  private readonly made = new Float32Array(MAX_CHOICES * HEADS.length);
  private readonly meant = new Float32Array(MAX_CHOICES * HEADS.length);
  private length = 0;

  constructor(private readonly network: LearningNetwork) {}

  clear(): void {
    this.length = 0;
  }

  /** `made` and `meant` are indices of the latest ratings. They differ in an experiment. */
  record(seat: number, made: number, meant: number): void {
    const choice = this.length++;
    this.network.keep(choice, made);
    this.seats[choice] = seat;
    this.strayed[choice] = made === meant ? 0 : 1;
    for (let head = 0; head < HEADS.length; head++) {
      this.made[choice * HEADS.length + head] = this.network.chanceAt(made, head);
      this.meant[choice * HEADS.length + head] = this.network.chanceAt(meant, head);
    }
  }

  /**
   * `reward` is 1 for a win. Only a seat that `judges`, because its opponents are its equals, teaches the other two heads.
   * A game that `isGivenUp` is lost for the playing head, or both sides would learn to stall; the judging head keeps its opinion.
   */
  teach(seat: number, reward: number, judges: boolean, isGivenUp: boolean): void {
    const { made, meant } = this;
    let playing = reward;
    let judging = isGivenUp ? -1 : reward;
    let ending = isGivenUp ? 0 : 1;
    for (let choice = this.length - 1; choice >= 0; choice--) {
      if (this.seats[choice] !== seat) continue;
      const at = choice * HEADS.length;
      if (judging < 0) judging = made[at + JUDGING_HEAD];
      this.network.teach(
        choice,
        playing - made[at + PLAYING_HEAD],
        judges ? judging - made[at + JUDGING_HEAD] : 0,
        judges ? ENDING_WEIGHT * (ending - made[at + ENDING_HEAD]) : 0,
      );
      // What followed an experiment says nothing about the move that was meant.
      const carried = this.strayed[choice] === 1 ? 0 : LAMBDA;
      playing = DISCOUNT * (carried * playing + (1 - carried) * meant[at + PLAYING_HEAD]);
      judging = carried * judging + (1 - carried) * meant[at + JUDGING_HEAD];
      ending = ENDING_DISCOUNT * (carried * ending + (1 - carried) * meant[at + ENDING_HEAD]);
    }
  }
}
