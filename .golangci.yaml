version: "2"

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, durationcheck, errorlint, gocritic, gosec, lll, misspell, nolintlint, revive, rowserrcheck, unconvert, unparam]
  settings:
    lll:
      line-length: 120
    staticcheck:
      checks: [all, -QF1008] # naming an embedded field often reads better
    misspell:
      locale: UK
      # Names from libraries and protocols.
      ignore-rules: [color, colors, authorized, center, initialize, analyze]
    gosec:
      excludes:
        - G115 # conversions are of cell counts and bit fields
        - G204 # the benchmark runs the program that it is told to
        - G304 # operators name their own files
        - G404 # what must not be guessed uses crypto/rand
    depguard:
      # The arrows of docs/architecture.md. Each package may import, of ours, only what it lists.
      rules:
        engine:
          files: ["**/engine/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
          deny: [{pkg: os}, {pkg: io}, {pkg: net}]
        migrations:
          files: ["**/migrations/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
        db:
          files: ["**/db/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/migrations
            - arcade.example/snake/engine
        cmd-arcade:
          files: ["**/cmd/arcade/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade$
        cmd-arcade-bench:
          files: ["**/cmd/arcade-bench/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
        leaves:
          files:
            - "**/internal/adminkeys/*.go"
            - "**/internal/length/*.go"
            - "**/internal/metrics/*.go"
            - "**/internal/plaintext/*.go"
            - "**/internal/refusal/*.go"
            - "**/internal/throttle/*.go"
            - "**/internal/wake/*.go"
            - "!$test"
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
        action:
          files: ["**/internal/action/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/db
            - arcade.example/snake/arcade/internal/plaintext
        botcheck:
          files: ["**/internal/botcheck/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/play
        command:
          files: ["**/internal/command/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/world
            - arcade.example/snake/db
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/action
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/length
            - arcade.example/snake/arcade/internal/plaintext
            - arcade.example/snake/arcade/internal/presence
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/scene
            - arcade.example/snake/arcade/internal/service
            - arcade.example/snake/arcade/internal/versus
            - arcade.example/snake/arcade/internal/wording
        console:
          files: ["**/internal/console/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/db
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/action
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/length
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/arcade/internal/presence
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/scene
            - arcade.example/snake/arcade/internal/service
            - arcade.example/snake/arcade/internal/term
            - arcade.example/snake/arcade/internal/theme
            - arcade.example/snake/arcade/internal/tui
            - arcade.example/snake/arcade/internal/widget
            - arcade.example/snake/arcade/internal/wording
        identity:
          files: ["**/internal/identity/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/engine
            - arcade.example/snake/db
            - arcade.example/snake/arcade/internal/refusal
        names:
          files: ["**/internal/names/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/refusal
        play:
          files: ["**/internal/play/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/wake
        presence:
          files: ["**/internal/presence/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/world
            - arcade.example/snake/db
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/metrics
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/resume
            - arcade.example/snake/arcade/internal/saver
            - arcade.example/snake/arcade/internal/versus
            - arcade.example/snake/arcade/internal/wake
        resume:
          files: ["**/internal/resume/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/db
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/saver
            - arcade.example/snake/arcade/internal/wake
        saver:
          files: ["**/internal/saver/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/versus
            - arcade.example/snake/engine
            - arcade.example/snake/db
            - arcade.example/snake/arcade/internal/botcheck
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/metrics
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/throttle
            - arcade.example/snake/arcade/internal/wake
        scene:
          files: ["**/internal/scene/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/world
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/term
            - arcade.example/snake/arcade/internal/theme
        screens:
          files: ["**/internal/screens/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/world
            - arcade.example/snake/db
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/names
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/arcade/internal/presence
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/resume
            - arcade.example/snake/arcade/internal/saver
            - arcade.example/snake/arcade/internal/scene
            - arcade.example/snake/arcade/internal/service
            - arcade.example/snake/arcade/internal/term
            - arcade.example/snake/arcade/internal/theme
            - arcade.example/snake/arcade/internal/tui
            - arcade.example/snake/arcade/internal/versus
            - arcade.example/snake/arcade/internal/widget
            - arcade.example/snake/arcade/internal/wording
        server:
          files: ["**/internal/server/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/wording
            - arcade.example/snake/db
            - arcade.example/snake/arcade/internal/command
            - arcade.example/snake/arcade/internal/console
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/metrics
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/screens
            - arcade.example/snake/arcade/internal/service
            - arcade.example/snake/arcade/internal/term
            - arcade.example/snake/arcade/internal/throttle
            - arcade.example/snake/arcade/internal/tui
            - arcade.example/snake/arcade/internal/wake
        service:
          files: ["**/internal/service/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/versus
            - arcade.example/snake/db
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/action
            - arcade.example/snake/arcade/internal/adminkeys
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/metrics
            - arcade.example/snake/arcade/internal/names
            - arcade.example/snake/arcade/internal/plaintext
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/arcade/internal/presence
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/resume
            - arcade.example/snake/arcade/internal/saver
            - arcade.example/snake/arcade/internal/throttle
            - arcade.example/snake/arcade/internal/wake
        term:
          files: ["**/internal/term/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/wake
        theme:
          files: ["**/internal/theme/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/term
        tui:
          files: ["**/internal/tui/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/metrics
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/term
            - arcade.example/snake/arcade/internal/theme
            - arcade.example/snake/arcade/internal/wake
            - arcade.example/snake/arcade/internal/widget
        versus:
          files: ["**/internal/versus/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/db
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/arcade/internal/wake
        web:
          files: ["**/internal/web/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/db
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/names
            - arcade.example/snake/arcade/internal/play
            - arcade.example/snake/arcade/internal/presence
            - arcade.example/snake/arcade/internal/refusal
            - arcade.example/snake/arcade/internal/scene
            - arcade.example/snake/arcade/internal/service
            - arcade.example/snake/arcade/internal/throttle
            - arcade.example/snake/arcade/internal/versus
            - arcade.example/snake/arcade/internal/wording
            - arcade.example/snake/arcade/internal/world
        webhook:
          files: ["**/internal/webhook/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/db
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/wake
            - arcade.example/snake/arcade/internal/wording
        widget:
          files: ["**/internal/widget/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/arcade/internal/term
            - arcade.example/snake/arcade/internal/theme
        world:
          files: ["**/internal/world/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/engine
            - arcade.example/snake/arcade/internal/play
        wording:
          files: ["**/internal/wording/*.go", "!$test"]
          list-mode: lax
          deny: [{pkg: arcade.example/snake}]
          allow:
            - arcade.example/snake/db
            - arcade.example/snake/arcade/internal/action
            - arcade.example/snake/arcade/internal/identity
            - arcade.example/snake/arcade/internal/service
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests make throwaway keys and files, and trust their own servers.
      - {path: _test\.go, linters: [gosec]}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
