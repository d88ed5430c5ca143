// Piscina would `require` the ES module, and Node aborts the whole process if a thread is stopped during that.
export = { __esModule: true, default: import('./worker.js').then((worker) => worker.default) };
