version: "2"

run:
  build-tags: [acceptance]
  allow-parallel-runners: true

linters:
  default: standard
  enable: [copyloopvar, depguard, durationcheck, errorlint, nolintlint, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    # The floors of docs/dev/architecture.md, from the top. Each rule denies the whole module, and
    # allows what lies on or below its floor. A name is a prefix, unless it ends in $. Tests, their
    # helpers and the benchmarks may import anything.
    depguard:
      rules:
        cmd-and-app:
          list-mode: lax
          files: ["${config-path}/cmd/**", "${config-path}/internal/app/**", "!$test"]
          deny:
            - pkg: github.com/baize/baize/internal/testing/
              desc: it is for tests
        signaling:
          list-mode: lax
          files: ["${config-path}/signaling/**", "!$test"]
          deny: &module
            - pkg: github.com/baize/baize/
              desc: imports point down the floors that docs/dev/architecture.md lists
          allow:
            - github.com/baize/baize/host$
            - github.com/baize/baize/intents
            - github.com/baize/baize/internal/files/
            - github.com/baize/baize/internal/net/
            - github.com/baize/baize/internal/physics
            - github.com/baize/baize/internal/store
            - github.com/baize/baize/internal/words
            - github.com/baize/baize/room
        # The host names no feature: the service hands them over.
        host:
          list-mode: lax
          files: ["${config-path}/host/**", "!${config-path}/host/client/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/intents
            - github.com/baize/baize/internal/files/
            - github.com/baize/baize/internal/history
            - github.com/baize/baize/internal/net/
            - github.com/baize/baize/internal/physics
            - github.com/baize/baize/internal/store
            - github.com/baize/baize/internal/words
            - github.com/baize/baize/room
        history:
          list-mode: lax
          files: ["${config-path}/internal/history/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/internal/net/
            - github.com/baize/baize/internal/store
            - github.com/baize/baize/room
        client:
          list-mode: lax
          files: ["${config-path}/host/client/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/internal/net/link
            - github.com/baize/baize/internal/net/mirror
            - github.com/baize/baize/internal/net/quota
            - github.com/baize/baize/internal/net/reach
            - github.com/baize/baize/internal/net/routes
            - github.com/baize/baize/internal/net/wire
            - github.com/baize/baize/room/scene
        # Scripts are the one feature that uses others, since their API has the turns and the notebook.
        scripts:
          list-mode: lax
          files: ["${config-path}/internal/feature/scripts/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/intents
            - github.com/baize/baize/internal/feature/notebook
            - github.com/baize/baize/internal/feature/scripts/
            - github.com/baize/baize/internal/feature/turns
            - github.com/baize/baize/internal/files/
            - github.com/baize/baize/internal/lua
            - github.com/baize/baize/internal/words
            - github.com/baize/baize/room
        # A feature is one package, and imports neither another feature nor the host.
        features-and-intents:
          list-mode: lax
          files: ["${config-path}/internal/feature/**", "!${config-path}/internal/feature/scripts/**", "${config-path}/intents/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/intents
            - github.com/baize/baize/internal/files/
            - github.com/baize/baize/internal/net/
            - github.com/baize/baize/internal/physics
            - github.com/baize/baize/internal/store
            - github.com/baize/baize/internal/words
            - github.com/baize/baize/room
        feed:
          list-mode: lax
          files: ["${config-path}/internal/net/feed/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/internal/files/
            - github.com/baize/baize/internal/net/
            - github.com/baize/baize/internal/physics
            - github.com/baize/baize/internal/store
            - github.com/baize/baize/internal/words
            - github.com/baize/baize/room
        room:
          list-mode: lax
          files: ["${config-path}/room/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/internal/files/
            - github.com/baize/baize/internal/net/link
            - github.com/baize/baize/internal/net/mirror
            - github.com/baize/baize/internal/net/quota
            - github.com/baize/baize/internal/net/reach
            - github.com/baize/baize/internal/net/wire
            - github.com/baize/baize/internal/physics
            - github.com/baize/baize/internal/store
            - github.com/baize/baize/internal/words
            - github.com/baize/baize/room/
        files:
          list-mode: lax
          files: ["${config-path}/internal/files/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/internal/npmbuild
            - github.com/baize/baize/internal/files/
            - github.com/baize/baize/internal/net/link
            - github.com/baize/baize/internal/net/mirror
            - github.com/baize/baize/internal/net/quota
            - github.com/baize/baize/internal/net/reach
            - github.com/baize/baize/internal/net/wire
            - github.com/baize/baize/internal/physics
            - github.com/baize/baize/internal/store
            - github.com/baize/baize/internal/words
            - github.com/baize/baize/room/catalog
            - github.com/baize/baize/room/fog
            - github.com/baize/baize/room/scene
        net:
          list-mode: lax
          files: ["${config-path}/internal/net/**", "!${config-path}/internal/net/feed/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/internal/net/link
            - github.com/baize/baize/internal/net/mirror
            - github.com/baize/baize/internal/net/quota
            - github.com/baize/baize/internal/net/reach
            - github.com/baize/baize/internal/net/wire
            - github.com/baize/baize/internal/physics
            - github.com/baize/baize/internal/store
            - github.com/baize/baize/internal/words
            - github.com/baize/baize/room/catalog
            - github.com/baize/baize/room/scene
        store-and-physics:
          list-mode: lax
          files: ["${config-path}/internal/{physics,store}/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/internal/npmbuild
            - github.com/baize/baize/internal/physics
            - github.com/baize/baize/internal/words
            - github.com/baize/baize/room/catalog
            - github.com/baize/baize/room/scene
        # The interpreter knows nothing of the rest.
        lua:
          list-mode: lax
          files: ["${config-path}/internal/lua/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/internal/lua
        # An example uses only what users are promised.
        examples:
          list-mode: lax
          files: ["${config-path}/examples/**", "!$test"]
          deny: *module
          allow:
            - github.com/baize/baize/host/client
            - github.com/baize/baize/room/scene
        # All other packages, and so each new one until it is given a floor.
        ground:
          list-mode: lax
          files:
            - "${config-path}/**"
            - "!${config-path}/{bench,cmd,examples,host,intents,signaling}/**"
            - "!${config-path}/internal/{app,feature,files,history,lua,net,physics,store,testing}/**"
            - "!${config-path}/room/*.go"
            - "!$test"
          deny: *module
          allow:
            - github.com/baize/baize/internal/npmbuild
            - github.com/baize/baize/room/catalog
            - github.com/baize/baize/room/scene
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
