package signaling

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/quota"
	"github.com/baize/baize/internal/net/reach"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
)

func (s *Server) routeSocket() {
	s.router.Get("/api/rooms/{id}/socket", s.handle(s.serveSocket))
}

// serveSocket takes a peer through the handshake and hands it to its room. Refusals travel as a bye,
// because a browser cannot read the answer to an upgrade that failed.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return refuse(http.StatusUpgradeRequired, "This address takes only a WebSocket.")
	}
	if s.life.Err() != nil || !s.sockets.TryRLock() {
		return refuse(http.StatusServiceUnavailable, "The server is restarting.")
	}
	defer s.sockets.RUnlock()

	id, v := chi.URLParam(r, "id"), visitorOf(r)
	log := s.options.Log.With().Stringer("address", v.Client).Logger()
	overLimit := s.takeConnection(v.Client)
	if overLimit == nil {
		defer s.connections.Release(v.Client)
	}
	candidates := sync.OnceValue(func() []netip.AddrPort { return s.finder.Candidates(s.life, v.Visit) })
	peer, err := link.Accept(s.life, w, r, link.AcceptOptions{
		Port:       s.port,
		Addresses:  candidates,
		PagePort:   pagePort(r),
		MaxMessage: s.options.Limits.MessageBytes,
		Admit: func(hello wire.Hello) *wire.Bye {
			if overLimit != nil {
				return overLimit
			}
			// Those who have no link, or find the room closed, must not cost a peer connection.
			if err := s.options.Host.Greet(s.life, id, hello, quota.ClientOf(v.Client).String()); err != nil {
				return host.ByeFor(err)
			}
			return nil
		},
	})
	if err != nil {
		if bye, ok := errors.AsType[*wire.Bye](err); ok {
			s.metrics.refusals.WithLabelValues(bye.Reason).Inc()
		}
		log.Debug().Err(err).Msg("A handshake failed")
		return nil
	}
	defer func() {
		peer.Close()
		<-peer.Done()
	}()
	if peer.FellBack {
		s.metrics.fallbacks.Inc()
		s.fallbackHint.Warn().Stringer("address", v.Client).Str("tried", fmt.Sprint(candidates())).Msgf(
			"A player could not use WebRTC and plays over the slower WebSocket. Open UDP port %d to this server, "+
				"or set --public-address if the addresses tried are wrong", s.port.Address().Port())
	}
	log.Debug().Str("transport", peer.Transport()).Msg("A peer connected")
	err = s.options.Host.Join(s.life, id, peer.Hello, peer.Conn)
	log.Debug().AnErr("cause", err).Msg("A peer's connection ended")
	return nil
}

// pagePort returns the port by which a browser reached this server's own TLS, or 0. It is often 443,
// which may be all that a network without UDP lets through.
func pagePort(r *http.Request) uint16 {
	v := visitorOf(r)
	if r.TLS == nil || v.proxied {
		return 0
	}
	_, port := reach.Split(v.Host, 443)
	return port
}

// takeConnection returns nil if the address now holds one more of the server's connections.
func (s *Server) takeConnection(address netip.Addr) *wire.Bye {
	limits := s.options.Limits
	if !s.joins.Allow(address, time.Now()) {
		bye := host.Bye(wire.ByeLimit, words.TooManyJoins(limits.JoinsPerMinute))
		bye.Retry = true
		return bye
	}
	switch s.connections.Take(address) {
	case quota.OverTotal:
		return host.Bye(wire.ByeLimit, words.ServerFull(limits.Connections))
	case quota.OverShare:
		return host.Bye(wire.ByeLimit, words.AddressFull(limits.ConnectionsPerAddress))
	}
	return nil
}
