import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';

const FLAGS =
  '-O3 --noAssert --runtime stub --enable simd --importMemory --noExportMemory --disableWarning 112 --outFile kernel.wasm';

/** Node 20 inlines no WebAssembly, so the compiler inlines every function but these, which are large or rare. */
const CALLED = (
  process.env.CALLED ??
  `recycle finish skipIdleSeats explore listCandidates sampleWorld keepPosition playOut descend tryMove tryMoves searchMove
  playGame playDeal playSeries playDealsInLanes playRotation addDeals writeDraws writeWords startDeals playInLanes tryInLanes makeMoves noteDecisions
  chooseGreedily chooseAceFirst chooseAtRandom measureMoves`
).split(/\s+/);

const inlining = {
  afterCompile(module) {
    for (const name of CALLED) {
      binaryen.setPassArgument('no-inline', `*/${name}`);
      module.runPasses(['no-inline']);
    }
    binaryen.setAlwaysInlineMaxSize(10_000);
    module.runPasses(['inlining']);
  },
};

/** The bytes of the kernel's WebAssembly. With `names`, a profile shows its functions. */
export async function compileKernel(names = false) {
  let bytes;
  const { error } = await asc.main(
    ['src/kernel/assembly/index.ts', ...FLAGS.split(' '), ...(names ? ['--debug'] : [])],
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
