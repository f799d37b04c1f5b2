# goreleaser release --snapshot --clean
version: 2
project_name: arcade

builds:
  - main: ./cmd/arcade
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X arcade.example/snake/arcade.release={{ .Version }}"]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]

archives:
  - files: [README.md, docs, deploy]
    format_overrides:
      - goos: windows
        formats: [zip]

nfpms:
  - formats: [deb]
    description: Snake over SSH, with leaderboards, replays and versus
    maintainer: Arcade maintainers <maintainers@arcade.example>
    section: games
    dependencies: ["systemd | systemd-standalone-sysusers"]
    scripts:
      postinstall: deploy/debian/postinst
      preremove: deploy/debian/prerm
    contents:
      - {src: deploy/arcade.service, dst: /lib/systemd/system/arcade.service}
      - {src: deploy/arcade-backup.service, dst: /lib/systemd/system/arcade-backup.service}
      - {src: deploy/arcade-backup.timer, dst: /lib/systemd/system/arcade-backup.timer}
      - {src: deploy/arcade.sysusers, dst: /usr/lib/sysusers.d/arcade.conf}
      - {src: deploy/debian/admin_keys, dst: /etc/arcade/admin_keys, type: config|noreplace}
      # It may hold a database password, and systemd reads it as root.
      - {src: deploy/arcade.env, dst: /etc/arcade/arcade.env, type: config|noreplace, file_info: {mode: 0600}}
      - {src: docs/*, dst: /usr/share/doc/arcade/}

# A later build sorts as an upgrade.
snapshot:
  version_template: "0.1.{{ .Timestamp }}"

release:
  disable: true
