package keyfile

import (
	"strings"
	"testing"
)

func TestADoubtfulLineGrantsNothingAndSaysSo(t *testing.T) {
	lines := []string{`from="192.0.2.1" ` + strings.Fields(keyLine)[1], keyLine + " my-ssh-pc" + keyLine}
	for _, front := range []string{", ", ",pty ", "pty, ", "pty,,restrict ", "# old \r", "#\r\r", "@revoked\r"} {
		lines = append(lines, front+keyLine)
	}
	for _, pattern := range []string{
		"!127.1", "!2130706433", "!127.000.000.001", "!::ffff:127.0.0.1", "!::ffff:7f00:0/104", "!::ffff:127.*",
		"!127.00.*", "!127.?", "!2001:0db8:*", "!dead.beef", "!!127.0.0.1", " !127.0.0.1", "!127.0.0.1.*",
	} {
		lines = append(lines, `from="*,`+pattern+`" `+keyLine)
	}
	for _, line := range lines {
		if file := parse(line + "\n"); len(file.Grants) != 0 || len(file.Problems) == 0 {
			t.Errorf("%q gave %+v", line, file)
		}
	}
}

func TestASoundLineIsNotDoubted(t *testing.T) {
	for _, line := range []string{
		keyLine + " my AAAA battery", keyLine + " ssh-key AAAAB3", keyLine + "\r" + keyLine + "\r",
		"# note\r\n" + keyLine + "\r\n", "pty\t" + keyLine, `from="*,!10.*,!192.0.2.?,!2001:db8:*,!*.0.9" ` + keyLine,
	} {
		if file := parse(line); !admits(line, "127.0.0.1", noon) || len(file.Problems) != 0 {
			t.Errorf("%q gave %+v", line, file)
		}
	}
}
