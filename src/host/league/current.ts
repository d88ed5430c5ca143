export const USUAL_LEAGUE = 'league';

/** The folder of the league that `league:NAME` means. A command's `--league` sets it. */
export const current = { league: USUAL_LEAGUE };
