/** What the threads of one run share. */
export interface Shared {
  /** The bytes that strategies have printed. */
  outputCounter: Int32Array;
  /** The name of the channel on which external bots are accounted for. */
  childChannel: string;
}
