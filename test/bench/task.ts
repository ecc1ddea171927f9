// The other end of `onFreeCore`.
process.once("message", async ({ moduleUrl, name, args }) => {
  const result = await (await import(moduleUrl))[name](...args);
  process.send(result, () => process.exit());
});
