import { setFlagsFromString } from 'node:v8';

// A turn is dozens of tiny functions, and V8's default budget stops inlining them about half way.
setFlagsFromString('--min-inlining-frequency=0.02');
setFlagsFromString('--max-inlined-bytecode-size-cumulative=20000');
setFlagsFromString('--max-inlined-bytecode-size-absolute=30000');
