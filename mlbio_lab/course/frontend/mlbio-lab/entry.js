// JupyterLab loads an extension as an object with `init` and `get`. A bundler usually writes that
// object. It is written out here, so that the files beside this one run as they are.
(() => {
  const here = document.currentScript.src;
  // Unlike a bundler's, our file names stay the same after an upgrade, so go past the cache.
  const address = name => new URL(`${name}?t=${Date.now()}`, here).href;
  let shared;

  async function fromJupyterLab(name) {
    const [provider] = Object.values(shared[name]);
    return (await provider.get())();
  }

  (window._JUPYTERLAB ??= {})["mlbio-lab"] = {
    init: scope => void (shared = scope),
    async get(name) {
      const { plugins } = await import(address(name));
      const loaded = await plugins(fromJupyterLab, address);
      return () => loaded;
    },
  };
})();
