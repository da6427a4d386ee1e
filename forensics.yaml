# The examples are wrong on purpose, and the tests check each of their verdicts.
exclude: [examples/*/]
