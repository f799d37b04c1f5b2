package arcade

import (
	"cmp"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/cli"
	"arcade.example/snake/arcade/internal/service/access"
)

const newPlayersPerHour = 300

type logFormat string

const (
	logText logFormat = "text"
	logJSON logFormat = "json"
)

// settings are the flags of `arcade serve`.
type settings struct {
	listen, advertise, metrics              string
	web, webURL, webhook                    string
	hostKey                                 string
	maxSessions, maxPerAddress, connectRate int
	maxBots                                 int
	idleTimeout, drain                      time.Duration
	adminKeys, memberKeys, proxyFrom        []string
	logFormat                               logFormat

	// resolve works out proxies and newPlayersPerHour from the flags.
	proxies           []netip.Prefix
	newPlayersPerHour int
}

func (s *settings) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&s.listen, "listen", ":2222", "the `address` to serve SSH on")
	flags.StringVar(&s.advertise, "advertise", "",
		"the `host:port` that reaches this node, which other nodes need (default for invitations: the address connected to)")
	flags.StringArrayVar(&s.adminKeys, "admin-keys", nil, "an authorized_keys `file` of admins; may be repeated")
	flags.StringArrayVar(&s.memberKeys, "members", nil,
		"an authorized_keys `file` of members, which closes the arcade to everyone else; may be repeated")
	flags.StringVar(&s.hostKey, "host-key", "",
		"the host key's `file`, made if missing (default "+hostKeyFile+" in --data)")
	flags.IntVar(&s.maxSessions, "max-sessions", 5000, "the most sessions at once; 0 for no limit")
	flags.IntVar(&s.maxPerAddress, "max-per-address", 250,
		"the most sessions from one address; 0 lifts this and the other per-address limits")
	flags.IntVar(&s.connectRate, "connect-rate", 600, "connections a minute from one address; 0 for no limit")
	flags.IntVar(&s.maxBots, "max-bots", 200, "the most bots connected at once; 0 for no limit")
	cli.LengthFlag(cmd, "idle-timeout", &s.idleTimeout, 15*time.Minute,
		"how long a screen stays open without a key; 0 for ever")
	cli.LengthFlag(cmd, "drain", &s.drain, 30*time.Second, "how long games may go on once told to stop")
	flags.StringVar(&s.metrics, "metrics", "", "the `address` to serve /metrics and /healthz on (default off)")
	flags.StringVar(&s.web, "web", "", "the `address` to serve the website on (default off)")
	flags.StringVar(&s.webURL, "web-url", "", "the website's public `URL`, for links")
	flags.StringVar(&s.webhook, "webhook", "", "a `URL` to POST new first places and contests' results to")
	flags.StringSliceVar(&s.proxyFrom, "proxy-from", nil,
		"`CIDR` ranges of proxies, which send the PROXY protocol over SSH, and X-Forwarded-For to the website")
	s.logFormat = logText
	cli.ChoiceFlag(cmd, "log-format", &s.logFormat, []logFormat{logText, logJSON})
}

// hostAndPort matches an empty string, or a host and port with nothing that a shell would act on. Players paste these
// addresses into a shell.
var hostAndPort = regexp.MustCompile(`^(([\w][\w.-]*|\[[0-9a-fA-F:]+\])(:\d{1,5})?)?$`)

// resolve checks the flags, and works out what follows from them.
func (s *settings) resolve(cmd *cobra.Command) error {
	for _, name := range []string{"max-sessions", "max-per-address", "connect-rate", "max-bots"} {
		if value := cmd.Flag(name).Value.String(); strings.HasPrefix(value, "-") {
			return cli.Usage("--%s is %s: it must be 0 or more", name, value)
		}
	}
	addresses := map[string]string{"listen": s.listen, "metrics": cmp.Or(s.metrics, ":0"), "web": cmp.Or(s.web, ":0")}
	for flag, address := range addresses {
		_, port, _ := net.SplitHostPort(address) // A malformed address gives no port.
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return cli.Usage("--%s %q has no valid port: write it as :2222 or 127.0.0.1:2222", flag, address)
		}
	}
	if !hostAndPort.MatchString(s.advertise) {
		return cli.Usage("--advertise %q is not a host and port, such as arcade.example:2222", s.advertise)
	}
	s.webURL = strings.TrimSuffix(s.webURL, "/")
	if s.webURL != "" && !isSiteURL(s.webURL) {
		return cli.Usage("--web-url %q is not a site's address without a path, such as https://arcade.example", s.webURL)
	}
	if s.webhook != "" && !isHTTPURL(s.webhook) {
		// The URL is a secret, so the message does not quote it.
		return cli.Usage("--webhook is not a URL that starts with https:// or http://")
	}
	s.adminKeys = slices.DeleteFunc(s.adminKeys, func(path string) bool { return path == "" })
	if slices.Contains(s.memberKeys, "") { // A script's mistake must not leave the arcade open.
		return cli.Usage("--members is empty: give it a file, or leave it out for an arcade that is open to all")
	}
	for _, text := range s.proxyFrom {
		prefix, err := access.ParseRange(strings.TrimSpace(text))
		if err != nil {
			return cli.Usage("--proxy-from: %v", err)
		}
		s.proxies = append(s.proxies, prefix)
	}
	if s.maxPerAddress != 0 {
		s.newPlayersPerHour = newPlayersPerHour
	} else if !cmd.Flags().Changed("connect-rate") {
		s.connectRate = 0
	}
	return nil
}

// isSiteURL reports whether text is an HTTP or HTTPS URL with nothing after its host and port.
func isSiteURL(text string) bool {
	scheme, host, _ := strings.Cut(text, "://")
	return (scheme == "http" || scheme == "https") && host != "" && hostAndPort.MatchString(host)
}

func isHTTPURL(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
}

func (f logFormat) logger(w io.Writer) *slog.Logger {
	if f == logJSON {
		return slog.New(slog.NewJSONHandler(w, nil))
	}
	return slog.New(slog.NewTextHandler(w, nil))
}
