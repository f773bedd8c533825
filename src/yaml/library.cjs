let library;

// Most runs never need the `yaml` library, and only `require` can load it on first use without an `await`.
module.exports = () => {
  library ??= require('yaml');
  return library;
};
