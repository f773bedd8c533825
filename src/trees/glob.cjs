// Only a path with a wildcard needs this library, and only `require` can load it on first use without an `await`.
module.exports = () => require('glob');
