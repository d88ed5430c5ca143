import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

// `--debug` keeps the functions' names for profiles. Warning 112 is about vectors in exports, which none of ours has.
const FLAGS =
  '-O3 --debug --noAssert --runtime stub --enable simd --importMemory --noExportMemory --disableWarning 112';

/** Node 20 inlines no WebAssembly, so the compiler inlines every function but these, which are large or rare. */
const CALLED = {
  'src/kernel': `
  makeMove playGame playOn playOneByOne playSeries addDeals
  searchMove keepPosition tryMoves tryMove sampleWorld playOut descend explore listCandidates
  tryInLanes playOnFrom passTurns playInLanes noteDecisionsDue playDealsInLanes playRotation finishGame
  startDeals writeWords writeDraws chooseGreedily chooseAceFirst chooseAtRandom measureMoves
  makePlainMoves makeDrawnMoves makeSpecialMoves endTurn keep resume`,
  'src/learn/network': `
  encode readRival sumFeatures feedLayer feedBack addToFeatures`,
  'strategies/champion/network': 'sumFeatures',
};

const inlining = (called) => ({
  afterCompile(module) {
    for (const name of called.trim().split(/\s+/)) {
      binaryen.setPassArgument('no-inline', `*/${name}`);
      module.runPasses(['no-inline']);
    }
    binaryen.setAlwaysInlineMaxSize(10_000);
    module.runPasses(['inlining']);
  },
});

/** The bytes of a folder's WebAssembly, and the files that were read for them. */
export async function compileKernel(folder) {
  let bytes;
  let read;
  const listing = {
    afterParse({ sources }) {
      read = sources.map((source) => source.normalizedPath).filter((path) => !path.startsWith('~lib/'));
    },
  };
  const { error } = await asc.main(
    [`${folder}/assembly/index.ts`, ...FLAGS.split(' '), '--outFile', 'kernel.wasm'],
    {
      stderr: process.stderr,
      transforms: [listing, inlining(CALLED[folder])],
      writeFile: (_, content) => {
        bytes = content;
      },
    },
  );
  if (error) throw error;
  return { bytes, read };
}
