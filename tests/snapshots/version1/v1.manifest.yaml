version: 1
origin:
  kind: commit
  commit: 0123456789012345678901234567890123456789
  paths:
  - src
files:
  src/main.c: 100644 deac66ccb79f6d31c0fa7d358de48e083c15c02ff50ec1ebd4b64314b9e6e196
