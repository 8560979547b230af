// The build puts this in place of each kernel and suite that the page's own thread could import.
throw new Error('Kernels and suites load only in workers: see web/workers/spawn.ts');
