// Package service puts a host, signaling, TLS and metrics together as one running server.
package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	stdlog "log"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/app/https"
	"github.com/baize/baize/internal/app/router"
	"github.com/baize/baize/signaling"
)

const (
	// requestGrace is how long requests under way may finish, and saveTime how long rooms may take
	// to be written. Together they stay within the 10 s that Docker allows.
	requestGrace = time.Second
	saveTime     = 6 * time.Second
)

// Options is everything that an operator can set. Run fills in what follows from the rest.
type Options struct {
	// Listen is the address for HTTP, HTTPS and UDP. MetricsListen, if set, is the private one.
	Listen, MetricsListen string
	// ClusterListen is the address for other nodes, which dial ClusterAddress if that is set.
	ClusterListen, ClusterAddress string
	// OpenPort asks the router to forward the port of Listen.
	OpenPort  bool
	Host      host.Options
	Signaling signaling.Options
	TLS       https.Options
	// Page builds or finds the page's files.
	Page func(context.Context) (fs.FS, error)
	// Out gets the links to open, once they work.
	Out io.Writer
	Log zerolog.Logger
}

// CertificateDir is where the server keeps the certificates that it makes or obtains.
func (o Options) CertificateDir() string { return filepath.Join(o.Host.DataDir, "tls") }

// Run serves until ctx ends, then tells the peers and writes the rooms.
func Run(ctx context.Context, options Options) (err error) {
	// Ports come first: one that is taken is the commonest mistake, and the quickest to find.
	sockets, err := listen(options.Listen, options.MetricsListen)
	if err != nil {
		return err
	}
	defer sockets.close()
	if options.Host.Database != "" {
		options.Host.NodeAddress, err = sockets.listenForNodes(options.ClusterListen, options.ClusterAddress)
		if err != nil {
			return err
		}
	}
	opening := router.New(sockets.bound, options.Log)
	fixed := waysIn(sockets.bound, options)
	ways := func() ways { return fixed.through(opening.State().Public, options) }

	// The port is given back while the rooms are written.
	serving, stopServing := context.WithCancel(ctx)
	var portClosed <-chan struct{}
	defer func() {
		if stopServing(); portClosed != nil {
			<-portClosed
		}
	}()

	registry := newRegistry(options.Signaling.Version)
	options.Host.Log, options.Host.Metrics = options.Log, registry
	options.Signaling.Page, err = options.Page(ctx)
	if err != nil {
		return fmt.Errorf("build the page: %w", err)
	}
	rooms, err := host.Open(ctx, options.Host)
	if err != nil {
		return fmt.Errorf("open the rooms: %w", err)
	}

	if err := rooms.Health(ctx); err != nil {
		options.Log.Warn().Err(err).Msg("Rooms can be read and deleted, but not changed")
	}

	web := options.Signaling
	web.Host, web.UDP, web.Log, web.Metrics = rooms, sockets.udp, options.Log, registry
	web.Origins, web.SpeaksTLS = func() []string { return ways().origins() }, true
	handler, err := signaling.New(web)
	defer func() {
		saving, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveTime)
		defer cancel()
		err = errors.Join(err, rooms.Close(saving))
		if handler != nil {
			err = errors.Join(err, handler.Close())
		}
	}()
	if err != nil {
		return err
	}

	secure := options.TLS
	secure.Dir, secure.Names = options.CertificateDir(), ways().names()
	secure.Bound, secure.Log = sockets.bound, options.Log
	certificates, err := https.Open(secure)
	if err != nil {
		return err
	}
	defer certificates.Close()

	failed := make(chan error, 3)
	public := newHTTPServer(certificates.Handler(handler), options.Log)
	servers := []*http.Server{public}
	defer func() { stop(servers) }()
	listener := https.Listen(limitConnections(sockets.tcp, web), certificates.Config, handler.ServeICE)
	go func() { failed <- public.Serve(listener) }()
	if sockets.metrics != nil {
		private := newHTTPServer(metricsHandler(registry), options.Log)
		servers = append(servers, private)
		go func() { failed <- private.Serve(sockets.metrics) }()
	}
	if sockets.nodes != nil {
		nodes := newHTTPServer(handler.ForNodes(), options.Log)
		servers = append(servers, nodes)
		go func() { failed <- nodes.Serve(sockets.nodes) }()
	}
	if err := certificates.Start(ctx); err != nil {
		return fmt.Errorf("get a certificate for %s: %w", secure.Domain, err)
	}
	if options.OpenPort {
		opening.Start(serving)
		portClosed = opening.Closed()
	}
	announce(options, ways(), sockets, opening.State())

	select {
	case err = <-failed:
	case <-ctx.Done():
		options.Log.Info().Msg("Stopping")
	}
	return err
}

// newHTTPServer has timeouts for an ordinary request. Routes that take longer set their own.
func newHTTPServer(handler http.Handler, log zerolog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          stdlog.New(httpLog{log}, "", 0),
	}
}

func stop(servers []*http.Server) {
	ctx, cancel := context.WithTimeout(context.Background(), requestGrace)
	defer cancel()
	var stopping sync.WaitGroup
	for _, server := range servers {
		stopping.Go(func() {
			if server.Shutdown(ctx) != nil {
				_ = server.Close()
			}
		})
	}
	stopping.Wait()
}

// httpLog passes on what net/http has to say.
type httpLog struct{ log zerolog.Logger }

func (h httpLog) Write(line []byte) (int, error) {
	level, text := zerolog.ErrorLevel, strings.TrimSpace(string(line))
	// Every scanner, and every browser that meets the self-signed certificate, causes one.
	if strings.Contains(text, "TLS handshake error") {
		level = zerolog.DebugLevel
	}
	h.log.WithLevel(level).Msg(text)
	return len(line), nil
}
