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
	"arcade.example/snake/arcade/internal/service"
	"arcade.example/snake/arcade/internal/sshd"
	"arcade.example/snake/arcade/internal/web"
	"arcade.example/snake/arcade/internal/webhook"
)

// lastSaves is how long a stopping server keeps trying, if both the database and the journal fail.
const lastSaves = 15 * time.Second

func (p *program) serve() *cobra.Command {
	n := &node{program: p}
	cmd := &cobra.Command{Use: "serve", Short: "Run the arcade", Args: cli.Arguments(0, 0)}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := errors.Join(n.settle(cmd), p.storage.check()); err != nil {
			return err
		}
		defer n.closeListeners()
		if err := n.prepare(cmd.Context()); err != nil {
			return err
		}
		return n.run(cmd.Context())
	}
	n.addFlags(cmd)
	return cmd
}

// node is a server and all that runs beside it.
type node struct {
	*program
	settings

	log                      *slog.Logger
	admins                   admins
	key                      hostKey
	ssh, monitoring, website net.Listener
	measurements             *metrics.Metrics
	service                  *service.Service
	server                   *sshd.Server
	sender                   *webhook.Sender
}

// prepare tries first what leaves no trace, so that a bad start makes no files.
func (n *node) prepare(ctx context.Context) (err error) {
	n.log, n.measurements = n.logFormat.logger(n.Stderr), metrics.New()
	if n.admins, err = readAdmins(n.adminKeys); err != nil {
		return err
	}
	if n.ssh, err = listenOn(ctx, n.settings.listen, "listen"); err != nil {
		return err
	}
	if n.metrics != "" {
		if n.monitoring, err = listenOn(ctx, n.metrics, "metrics"); err != nil {
			return err
		}
	}
	if n.web != "" {
		if n.website, err = listenOn(ctx, n.web, "web"); err != nil {
			return err
		}
	}
	database, err := n.openStorage(ctx)
	if err != nil {
		return err
	}
	journal, err := database.OpenJournal(ctx, n.storage.folder)
	if err != nil {
		return err
	}
	options := service.Options{
		DB: database, Journal: journal, Home: n.storage.home(), Log: n.log, Metrics: n.measurements,
		NewPlayersPerHour: n.newPlayersPerHour, Seeds: n.Seeds,
	}
	if n.webhook != "" {
		n.sender = webhook.New(webhook.Options{URL: n.webhook, WebURL: n.webURL, Journal: journal, Log: n.log})
		options.OnAnnouncements = n.sender.Announce
	}
	n.service = service.New(options)
	n.service.SetAdmins(ctx, n.admins.grants)
	n.server, err = sshd.New(sshd.Options{
		Service: n.service, Metrics: n.measurements, HostKeyPEM: n.key.pem, Advertise: n.advertise, WebURL: n.webURL,
		MaxSessions: n.maxSessions, MaxPerAddress: n.maxPerAddress, ConnectRate: n.connectRate, IdleTimeout: n.idleTimeout,
	})
	return err
}

func (n *node) closeListeners() {
	for _, listener := range []net.Listener{n.ssh, n.monitoring, n.website} {
		if listener != nil {
			_ = listener.Close() // it may be closed already
		}
	}
}

// run serves until ctx ends, and then stops without losing a run.
func (n *node) run(ctx context.Context) error {
	if err := n.service.Start(ctx); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	var (
		beside   sync.WaitGroup
		serveErr error
	)
	beside.Go(func() {
		defer stop()
		serveErr = n.server.Serve(behindProxies(n.ssh, n.proxies))
	})
	monitor := monitor(n.measurements, n.service)
	if n.monitoring != nil {
		beside.Go(func() { _ = monitor.Serve(n.monitoring) }) // it ends only by being closed
		n.log.Info("serving metrics", "address", n.monitoring.Addr().String())
	}
	site := n.newSite()
	if n.website != nil {
		beside.Go(func() { site.Serve(n.website) })
		n.log.Info("serving the website", "web", n.website.Addr().String())
	}
	// Games go on after the signal to stop.
	playing, stopPlaying := context.WithCancel(context.WithoutCancel(ctx))
	if n.sender != nil {
		beside.Go(func() { n.sender.KeepSending(playing) })
	}
	if n.SteerGC {
		beside.Go(func() { steerCollector(playing, &n.measurements.Pace) })
	}
	if len(n.adminKeys) > 0 {
		n.admins.warn(n.log, admins{})
		beside.Go(func() { followAdminKeys(ctx, n.adminKeys, n.admins, n.service, n.log) })
	}
	if n.key.isNew {
		n.log.Info("made a new host key", "file", n.hostKey)
	}
	n.log.Info("the arcade is open", "address", n.ssh.Addr().String(), "host_key", n.key.fingerprint,
		"admins", n.admins.count(), "version", version())

	<-ctx.Done()
	saveErr := n.shutDown()
	_ = monitor.Close()
	site.Close()
	stopPlaying()
	beside.Wait()
	return errors.Join(serveErr, saveErr)
}

func (n *node) newSite() *web.Site {
	ssh, _ := netip.ParseAddrPort(n.ssh.Addr().String()) // a listener gives no other form
	return web.New(web.Options{
		Service:        n.service,
		Access:         n.service.Access,
		Boards:         n.service.Boards,
		Contests:       n.service.Contests,
		Runs:           n.service.Runs,
		URL:            n.webURL,
		Advertise:      n.advertise,
		SSHPort:        int(ssh.Port()),
		HostKey:        n.key.fingerprint,
		Proxies:        n.proxies,
		LimitAddresses: n.maxPerAddress != 0,
	})
}

func (n *node) shutDown() error {
	n.log.Info("stopping; a second signal ends the games at once", "drain", n.drain.String())
	_ = n.ssh.Close()
	defer context.AfterFunc(n.hurry, n.service.Hurry)()
	drain, cancel := context.WithTimeout(n.hurry, n.drain)
	defer cancel()
	n.server.Drain(drain)
	saving, cancel := context.WithTimeout(n.hurry, lastSaves)
	defer cancel()
	left, err := n.service.Stop(saving)
	if left > 0 {
		n.log.Warn("stopped, with unsaved work in the journal for the next start", "left", left)
	} else if err == nil {
		n.log.Info("stopped, with every run saved")
	}
	return err
}
