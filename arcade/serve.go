package arcade

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"arcade.example/snake/arcade/internal/cli"
	"arcade.example/snake/arcade/internal/metrics"
	"arcade.example/snake/arcade/internal/node"
	"arcade.example/snake/arcade/internal/presence"
	"arcade.example/snake/arcade/internal/sshd"
	"arcade.example/snake/arcade/internal/web"
	"arcade.example/snake/arcade/internal/webhook"
	"arcade.example/snake/db"
)

// finalSaveTimeout is how long a stopping server keeps trying, if both the database and the journal fail.
const finalSaveTimeout = 15 * time.Second

func (p *program) serve() *cobra.Command {
	s := &server{program: p}
	cmd := &cobra.Command{Use: "serve", Short: "Run the arcade", Args: cli.Arguments(0, 0)}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := errors.Join(s.resolve(cmd), p.storage.check()); err != nil {
			return err
		}
		defer s.closeListeners()
		if err := s.prepare(cmd.Context()); err != nil {
			return err
		}
		return s.run(cmd.Context())
	}
	s.addFlags(cmd)
	return cmd
}

// server is the state of `arcade serve`: a node, its listeners, and what serves them.
type server struct {
	*program
	settings

	log             *slog.Logger
	admins, members *keyFiles
	key             hostKey
	// monitoring and website are nil unless their flags are set.
	ssh, monitoring, website net.Listener
	measurements             *metrics.Metrics
	node                     *node.Node
	sshd                     *sshd.Server
	sender                   *webhook.Sender
}

// prepare opens all that the server needs. The steps that write nothing come first, so that a wrong flag or a busy port
// leaves no files behind.
func (s *server) prepare(ctx context.Context) (err error) {
	s.log = s.logFormat.logger(s.Stderr)
	s.measurements = metrics.New()
	if s.admins, err = readKeyFiles(adminKind, s.adminKeys); err != nil {
		return err
	}
	if s.members, err = readKeyFiles(memberKind, s.memberKeys); err != nil {
		return err
	}
	if s.ssh, err = s.listenOn(s.settings.listen, "listen"); err != nil {
		return err
	}
	if s.metrics != "" {
		if s.monitoring, err = s.listenOn(s.metrics, "metrics"); err != nil {
			return err
		}
	}
	if s.web != "" {
		if s.website, err = s.listenOn(s.web, "web"); err != nil {
			return err
		}
	}
	database, err := s.openStorage(ctx)
	if err != nil {
		return err
	}
	journal, err := database.OpenJournal(ctx, s.storage.folder)
	if err != nil {
		return err
	}
	options := node.Options{
		DB: database, Journal: journal, Home: s.storage.home(), Log: s.log, Metrics: s.measurements,
		NewPlayersPerHour: s.newPlayersPerHour, Seeds: s.Seeds, MaxBots: s.maxBots,
		Endpoint: presence.Endpoint{
			Address: s.advertise, HostKey: db.Fingerprint(s.key.fingerprint), HasWebsite: s.website != nil,
		},
	}
	if s.webhook != "" {
		s.sender = webhook.New(webhook.Options{
			URL: s.webhook, WebURL: s.webURL, Version: version(), Journal: journal, Log: s.log,
		})
		options.OnAnnouncements = s.sender.Announce
	}
	s.node = node.New(options)
	s.node.SetAdmins(ctx, s.admins.grants)
	if len(s.memberKeys) > 0 {
		s.closeToOthers()
	}
	s.sshd, err = sshd.New(sshd.Options{
		Node:          s.node,
		Metrics:       s.measurements,
		HostKeyPEM:    s.key.pem,
		Advertise:     s.advertise,
		Website:       s.websiteAddress(),
		Dial:          s.Dial,
		MaxSessions:   s.maxSessions,
		MaxPerAddress: s.maxPerAddress,
		ConnectRate:   s.connectRate,
		IdleTimeout:   s.idleTimeout,
	})
	return err
}

func (s *server) websiteAddress() sshd.Website {
	website := sshd.Website{Public: s.webURL}
	if s.website != nil {
		website.Listener, _ = netip.ParseAddrPort(s.website.Addr().String()) // A TCP listener's address always parses.
	}
	return website
}

func (s *server) closeListeners() {
	for _, listener := range []net.Listener{s.ssh, s.monitoring, s.website} {
		if listener != nil {
			_ = listener.Close() // It may be closed already.
		}
	}
}

// run serves until ctx ends, and then stops without losing a run.
func (s *server) run(ctx context.Context) error {
	if err := s.node.Start(ctx); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	var (
		background sync.WaitGroup
		serveErr   error
	)
	background.Go(func() {
		defer stop()
		serveErr = s.sshd.Serve(behindProxies(s.ssh, s.proxies))
	})
	monitor := newMonitor(s.measurements, s.node)
	if s.monitoring != nil {
		background.Go(func() { _ = monitor.Serve(s.monitoring) }) // It returns only once it is closed.
		s.log.Info("serving metrics", "address", s.monitoring.Addr().String())
	}
	site := s.newSite()
	if s.website != nil {
		background.Go(func() { site.Serve(s.website) })
		s.log.Info("serving the website", "web", s.website.Addr().String())
	}
	// Games go on after the signal to stop, so the work that they need has a context that lasts until they end.
	playing, stopPlaying := context.WithCancel(context.WithoutCancel(ctx))
	if s.sender != nil {
		background.Go(func() { s.sender.KeepSending(playing) })
	}
	s.admins.warn(s.log)
	s.members.warn(s.log)
	admins := s.admins.count()
	background.Go(func() { s.followKeyFiles(playing) })
	if s.key.isNew {
		s.log.Info("made a new host key", "file", s.hostKey)
	}
	s.log.Info("the arcade is open", "address", s.ssh.Addr().String(), "host_key", s.key.fingerprint,
		"admins", admins, "version", version())

	<-ctx.Done()
	saveErr := s.shutDown()
	_ = monitor.Close()
	site.Close()
	stopPlaying()
	background.Wait()
	return errors.Join(serveErr, saveErr)
}

func (s *server) newSite() *web.Site {
	ssh, _ := netip.ParseAddrPort(s.ssh.Addr().String()) // A TCP listener's address always parses.
	return web.New(web.Options{
		Node:           s.node,
		Access:         s.node.Access,
		Boards:         s.node.Boards,
		Contests:       s.node.Contests,
		Runs:           s.node.Runs,
		Log:            s.log,
		URL:            s.webURL,
		Advertise:      s.advertise,
		SSHPort:        int(ssh.Port()),
		HostKey:        s.key.fingerprint,
		Proxies:        s.proxies,
		LimitAddresses: s.maxPerAddress != 0,
	})
}

func (s *server) shutDown() error {
	s.log.Info("stopping; a second signal ends the games at once", "drain", s.drain.String())
	_ = s.ssh.Close()
	stopWatchingSignals := context.AfterFunc(s.hurry, s.node.Hurry)
	defer stopWatchingSignals()
	drain, cancel := context.WithTimeout(s.hurry, s.drain)
	defer cancel()
	s.sshd.Drain(drain)
	saving, cancel := context.WithTimeout(s.hurry, finalSaveTimeout)
	defer cancel()
	left, err := s.node.Stop(saving)
	if left > 0 {
		s.log.Warn("stopped, with unsaved work in the journal for the next start", "left", left)
	} else if err == nil {
		s.log.Info("stopped, with every run saved")
	}
	return err
}
