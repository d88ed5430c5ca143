import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

// `--debug` keeps the functions' names for profiles. Warning 112 is about vectors in exports, which none of ours has.
const FLAGS =
  '-O3 --debug --noAssert --runtime stub --enable simd --importMemory --noExportMemory --disableWarning 112';

/** Node 20 inlines no WebAssembly, so the compiler inlines every function but these, which are large or rare. */
const CALLED = `
  recycle finish skipIdleSeats playGame playDeal playSeries addDeals
  searchMove keepPosition tryMoves tryMove sampleWorld playOut descend explore listCandidates
  tryInLanes playOnFrom passTurns playInLanes playDealsInLanes playRotation startDeals writeWords writeDraws
  chooseGreedily chooseAceFirst chooseAtRandom measureMoves makeBatchMoves playTurnOfTwo playTurnOfMore`;

const inlining = {
  afterCompile(module) {
    for (const name of CALLED.trim().split(/\s+/)) {
      binaryen.setPassArgument('no-inline', `*/${name}`);
      module.runPasses(['no-inline']);
    }
    binaryen.setAlwaysInlineMaxSize(10_000);
    module.runPasses(['inlining']);
  },
};

/** The bytes of the kernel's WebAssembly. */
export async function compileKernel() {
  let bytes;
  const { error } = await asc.main(
    ['src/kernel/assembly/index.ts', ...FLAGS.split(' '), '--outFile', 'kernel.wasm'],
    {
      stderr: process.stderr,
      transforms: [inlining],
      writeFile: (_, content) => {
        bytes = content;
      },
    },
  );
  if (error) throw error;
  return bytes;
}
