package plaintext

import "testing"

func TestClean(t *testing.T) {
	for in, want := range map[string]string{
		`it's  a "bot" – 蛇`:      `it's  a "bot" – 蛇`,
		"\x1b[2Jgone\a\b\u009b":  "[2Jgone",
		"a\r\nb\tc\u2028d":       "a  b c d",
		"\u202eevil\u200b\ufeff": "evil",
		"\x9b":                   "\ufffd",
	} {
		if got := Clean(in); got != want {
			t.Errorf("Clean(%q) = %q, want %q", in, got, want)
		}
	}
}
