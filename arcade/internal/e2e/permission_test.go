package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"
)

// adminCommands reads the tree off its own help, so that a new command is walked too.
func adminCommands(s *site) (lines []string) {
	samples := strings.NewReplacer("NAME [--mode MODE]", "cup", "[--for 2h]", "--for 2h",
		"[--at TIME]", "", "CONTEST", "cup", "MATCHES", "1",
		"7d|forever", "7d", "[--lift]", "--lift", "[flags]", "", "[IDS]", "", "[TEXT]", "", "[--since 2h]", "",
		"[--block]", "", "[--yes]", "--yes", "IDS", "1", "CIDR", "203.0.113.0/24", "ID", "1", "KEY VALUE", "welcome hi",
		"GROUP", "office", "APPEAL", "1", "PLAYERS", "ann", "PLAYER", "ann", "NEW", "renamed",
		"REASON", "because", "TEXT", "hello")
	for _, found := range regexp.MustCompile(`(?m)^  ([\w-]+) `).
		FindAllStringSubmatch(s.guest().run("admin --help").out, -1) {
		usage := regexp.MustCompile(`ssh HOST (admin .*)`).FindStringSubmatch(s.guest().run("admin %s --help", found[1]).out)
		lines = append(lines, samples.Replace(usage[1]))
	}
	return append(lines, "admin")
}

func TestOnlyModeratorsGetAnywhereInTheAdminTree(t *testing.T) {
	withSite(t, "", func(s *site) {
		s.player("ann").score("classic", 1)
		bob, pretender := s.player("bob"), s.guest()
		pretender.key = impostor{keyNamed("root")}
		lines := adminCommands(s)
		if len(lines) < 25 {
			s.Fatalf("found only %q", lines)
		}
		for _, line := range lines {
			for _, u := range []*user{s.guest(), bob, pretender} {
				if o := u.run("%s", line).wants(1, "permission denied"); o.out != "" {
					s.Errorf("%s printed %q", line, o.out)
				}
			}
		}
		bob.open("admin").ends(time.Second, 1, "permission denied")
		if len(s.logEntries()) != 0 {
			s.Error("something was done")
		}
	})
}
