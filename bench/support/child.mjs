// The process that `isolate` starts.
process.once('message', async (job) => {
  const { measure } = await import(`../measures/${process.argv[2]}.mjs`);
  process.send(await measure(job), () => process.exit());
});
