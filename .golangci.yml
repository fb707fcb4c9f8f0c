version: "2"

run:
  build-tags: [acceptance]
  allow-parallel-runners: true

linters:
  default: standard
  enable: [copyloopvar, durationcheck, errorlint, nolintlint, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
