// Package signaling is Baize's HTTP service: the page, the rooms' links, and the WebSocket on which
// a peer joins a room. docs/manual/http.md lists the routes.
package signaling

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/quota"
	"github.com/baize/baize/internal/net/reach"
)

// Options configures a Server. Host and UDP are required.
type Options struct {
	Host *host.Host
	// UDP carries WebRTC for every peer. The server takes it over and closes it.
	UDP *net.UDPConn
	// Page is the built page, as web.Files gives it. Nil serves only the API.
	Page fs.FS
	// BasePath, such as "/games", comes before every route and link. It has nothing that needs escaping.
	BasePath string

	// PublicAddresses are names or addresses, with or without a port, by which clients reach UDP.
	// Without any, each client is told the address by which it reached HTTP.
	PublicAddresses []string
	// Origins returns the ways to this server that players may pass on, such as "https://192.168.1.5:8080".
	// It may be nil.
	Origins func() []string
	// SpeaksTLS says that the port which serves plain HTTP also serves HTTPS.
	SpeaksTLS bool

	// CreateKey, if set, is needed to create a room. A member's key does as well.
	CreateKey string
	// AdminKey, if set, opens the admin's routes.
	AdminKey string
	// AllowedOrigins are the origins of other sites' pages that may use the API.
	AllowedOrigins []string
	// TrustedProxies are the networks whose X-Forwarded-For, -Host and -Proto are believed.
	TrustedProxies []netip.Prefix
	Limits         Limits

	Version string
	Log     zerolog.Logger
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// Limits bounds what clients may ask of a Server. Zero lifts a limit, but for MessageBytes,
// UploadBytes and the whole of Files, where it means the default.
type Limits struct {
	// Connections counts the sockets of peers, in all rooms.
	Connections, ConnectionsPerAddress int
	// These rates hold for each address.
	RequestsPerMinute, JoinsPerMinute, RoomsPerHour int
	// MessageBytes bounds one message from a peer, and UploadBytes the files of one import.
	MessageBytes int
	UploadBytes  int64
	// Files goes to the importers.
	Files importers.Limits
}

// DefaultLimits suits a small server on the open internet.
func DefaultLimits() Limits {
	return Limits{
		Connections: 1000, ConnectionsPerAddress: 100,
		RequestsPerMinute: 1200, JoinsPerMinute: 240, RoomsPerHour: 60,
		MessageBytes: 64 << 10, UploadBytes: 256 << 20, Files: importers.DefaultLimits(),
	}
}

// Server is an http.Handler. It needs HTTP/1.1, for the WebSocket.
type Server struct {
	// Fixed after New.
	options Options
	router  *chi.Mux
	port    *link.Port
	finder  *reach.Finder
	metrics metrics

	// Advice to the operator is given sparingly.
	fallbackHint zerolog.Logger
	proxyHint    sync.Once

	requests, downloads, joins, creations, adminGuesses *quota.Rate
	connections, uploads                                *quota.Slots
	importing                                           chan struct{}

	// life ends with Close. Each socket holds a read lock on sockets for as long as it is open.
	life    context.Context
	end     context.CancelFunc
	sockets sync.RWMutex
}

// New returns a Server, which must be closed.
func New(options Options) (*Server, error) {
	if options.Host == nil || options.UDP == nil {
		return nil, errors.New("signaling needs a host and a UDP socket")
	}
	page, err := loadPage(options.Page, options.BasePath)
	if err != nil {
		return nil, errors.Join(err, options.UDP.Close())
	}
	port, err := link.NewPort(options.UDP)
	if err != nil {
		return nil, err
	}
	limits, usual := &options.Limits, DefaultLimits()
	limits.MessageBytes = cmp.Or(limits.MessageBytes, usual.MessageBytes)
	limits.UploadBytes = cmp.Or(limits.UploadBytes, usual.UploadBytes)
	limits.Files = cmp.Or(limits.Files, usual.Files)
	s := &Server{
		options:      options,
		port:         port,
		finder:       reach.NewFinder(port.Address(), options.PublicAddresses),
		metrics:      newMetrics(options.Metrics),
		fallbackHint: options.Log.Sample(&zerolog.BurstSampler{Burst: 3, Period: time.Minute}),
		requests:     quota.NewRate(limits.RequestsPerMinute, time.Minute),
		downloads:    quota.NewRate(assetsPerRequest*limits.RequestsPerMinute, time.Minute),
		importing:    make(chan struct{}, 1),
		joins:        quota.NewRate(limits.JoinsPerMinute, time.Minute),
		creations:    quota.NewRate(limits.RoomsPerHour, time.Hour),
		adminGuesses: quota.NewRate(wrongAdminKeys, time.Minute),
		connections:  &quota.Slots{Total: limits.Connections, Share: limits.ConnectionsPerAddress},
		uploads:      uploadDisk(*limits),
	}
	s.life, s.end = context.WithCancel(context.Background())
	s.route(page)
	return s, nil
}

func (s *Server) route(page page) {
	s.router = chi.NewRouter()
	s.router.Use(s.identify, s.observe, secureHeaders, s.stripBasePath, s.limitRequests, s.checkOrigin, s.checkAdmin, s.forward, middleware.GetHead)
	s.router.NotFound(s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if page.serveMissing(w, r) {
			return nil
		}
		return refuse(http.StatusNotFound, "There is nothing at this address.")
	}))
	s.router.MethodNotAllowed(s.handle(func(_ http.ResponseWriter, r *http.Request) error {
		return refuse(http.StatusMethodNotAllowed, "This address does not take a %s request.", r.Method)
	}))
	s.routeAbout()
	s.routeSpecs()
	s.routeAdmin()
	s.routeRooms()
	s.routeSaves()
	s.routeScripts()
	s.routeTables()
	s.routePasses()
	s.routeImports()
	s.routePreviews()
	s.routeArt()
	s.routeAssets()
	s.routeArchives()
	s.routeSocket()
	s.routeModels(s.options.Page)
	s.routePage(page)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }

// ServeICE takes over a TCP connection that carries voice, for a network that blocks UDP.
func (s *Server) ServeICE(conn net.Conn) { s.port.ServeICE(conn) }

// Close ends every socket and then the UDP port, within a few seconds. Close the host first, so
// that its peers are told to come back.
func (s *Server) Close() error {
	s.end()
	s.sockets.Lock()
	defer s.sockets.Unlock()
	return s.port.Close()
}
