package signaling

import (
	"context"
	"errors"
	"io"
	stdlog "log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/net/reach"
)

const (
	roomsPath = "/api/rooms/"
	// These headers are read only on the address for nodes, and only beside the right key.
	keyHeader, clientHeader, secureHeader = "Baize-Node-Key", "Baize-Client", "Baize-Secure"
	// wrongKeyHeader marks a refusal by another process than the one that the sender meant.
	wrongKeyHeader = "Baize-Wrong-Key"

	// moveTime outlasts a frozen node's lease, and is less than a client waits for a greeting.
	moveTime  = 8 * time.Second
	movePause = 50 * time.Millisecond
	// checkInterval is how often a request that waits for a node asks whether it still has the room.
	checkInterval = time.Second
	// dialTime is what a dead node costs where its address went with it, as a container's does.
	dialTime = 500 * time.Millisecond
)

var (
	errMisdirected = errors.New("the node does not have the room")
	errReplaced    = errors.New("another process has the node's address")

	// Each request has a connection of its own, so that a failure to dial means that nothing was sent.
	toNodes = &http.Transport{DialContext: (&net.Dialer{Timeout: dialTime}).DialContext, DisableKeepAlives: true, DisableCompression: true}
)

// roomOf returns the stored id of the room that a request is about.
func (s *Server) roomOf(r *http.Request) (stored string, ok bool) {
	if found := onRoomsNode.FindStringSubmatch(r.URL.Path); found != nil {
		return found[1], true
	}
	rest, ok := strings.CutPrefix(r.URL.Path, roomsPath)
	if !ok {
		return "", false
	}
	id, _, _ := strings.Cut(rest, "/")
	stored, err := s.options.Host.Find(r.Context(), id)
	return stored, err == nil
}

// fromStore matches the routes that any node answers from the database. A start page asks them of many
// rooms, which should not all be loaded for it.
var fromStore = regexp.MustCompile(`^` + roomsPath + `[^/]+/(library|(setup|saves/[^/]+)/snapshot)$`)

// ForNodes returns the handler for host.Options.NodeAddress, at which the other nodes of a cluster
// pass on their clients' requests. It never passes one on again, so none can go in a circle.
func (s *Server) ForNodes() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id, _ := s.roomOf(r)
		err := s.options.Host.Adopt(r.Context(), id, r.Header.Get(keyHeader))
		if errors.Is(err, host.ErrForbidden) {
			w.Header().Set(wrongKeyHeader, "true")
		}
		if errors.Is(err, host.ErrForbidden) || errors.Is(err, host.ErrMoving) {
			http.Error(w, err.Error(), http.StatusMisdirectedRequest)
			return
		}
		v := visitor{Visit: reach.Visit{Host: r.Host}, secure: r.Header.Get(secureHeader) == "true", forwarded: true}
		v.Client, _ = netip.ParseAddr(r.Header.Get(clientHeader))
		if local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr); ok {
			v.Local = reach.Plain(local.String())
		}
		s.router.ServeHTTP(w, v.visiting(r))
	})
}

// forward sends each request about a room to the room's node, and waits while the room moves. What
// it cannot send goes on to its route, which knows how to refuse.
func (s *Server) forward(next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		id, ok := s.roomOf(r)
		ok = ok && !fromStore.MatchString(r.URL.EscapedPath())
		deadline := time.Now().Add(moveTime)
		for pause := movePause; ok && !visitorOf(r).forwarded && time.Now().Before(deadline); pause = min(2*pause, 5*movePause) {
			node, err := s.options.Host.Locate(r.Context(), id)
			if node != (host.Node{}) {
				if again, err := s.relay(w, r, id, node); !again {
					return err
				}
			} else if !errors.Is(err, host.ErrMoving) {
				break
			}
			select {
			case <-time.After(pause):
			case <-r.Context().Done():
				return r.Context().Err()
			case <-s.life.Done():
				ok = false
			}
		}
		next.ServeHTTP(w, r)
		return nil
	})
}

// relay passes a request to a node and its answer back. It reports whether to try again, which it
// does only if that cannot do anything twice.
func (s *Server) relay(w http.ResponseWriter, r *http.Request, id string, node host.Node) (again bool, _ error) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	waiting, answered := context.WithCancel(ctx)
	defer answered()
	go s.cancelIfMoved(waiting, id, node, cancel)

	// The room's node bounds how long a transfer may take.
	control, body := http.NewResponseController(w), &watchedBody{Reader: r.Body}
	_ = control.SetReadDeadline(time.Now().Add(importTime))
	_ = control.SetWriteDeadline(time.Now().Add(importTime))
	var failure error
	proxy := httputil.ReverseProxy{
		Transport: toNodes, ErrorLog: stdlog.New(io.Discard, "", 0),
		Rewrite: func(p *httputil.ProxyRequest) {
			v := visitorOf(r)
			p.Out.URL.Scheme, p.Out.URL.Host, p.Out.Host = "http", node.Address, v.Host
			p.Out.Header.Set(keyHeader, node.Key)
			p.Out.Header.Set(clientHeader, v.Client.String())
			p.Out.Header.Set(secureHeader, strconv.FormatBool(v.secure))
			if p.Out.Body != nil {
				p.Out.Body = body
			}
		},
		ModifyResponse: func(answer *http.Response) error {
			answered()
			if answer.Header.Get(wrongKeyHeader) != "" {
				return errReplaced
			}
			if answer.StatusCode == http.StatusMisdirectedRequest {
				return errMisdirected
			}
			clear(w.Header()) // the answer has the same ones
			if r.ContentLength != 0 {
				_ = control.EnableFullDuplex()
			}
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, err error) { failure = err },
	}
	proxy.ServeHTTP(w, r.WithContext(ctx))
	if failure == nil {
		chi.RouteContext(r.Context()).RoutePatterns = []string{"forwarded"}
		if r.ContentLength != 0 {
			dropBody(control, r)
		}
		return false, nil
	}
	s.options.Log.Debug().Err(failure).Str("node", node.Address).Msg("A request could not be forwarded")
	cause, _ := errors.AsType[*net.OpError](failure)
	missing := errors.Is(failure, errReplaced) || cause != nil && cause.Op == "dial"
	if missing && ctx.Err() == nil {
		s.options.Host.ReportMissing(ctx, node)
	}
	unsent := missing || errors.Is(failure, errMisdirected)
	if !body.begun.Load() && (unsent || r.Method == http.MethodGet || r.Method == http.MethodHead) {
		return true, nil
	}
	return false, refuse(http.StatusServiceUnavailable, "The room's server did not answer. Look at the table before you try again.")
}

// cancelIfMoved keeps a request from waiting for ever on a node that is frozen.
func (s *Server) cancelIfMoved(waiting context.Context, id string, node host.Node, cancel func()) {
	for {
		select {
		case <-waiting.Done():
			return
		case <-time.After(checkInterval):
		}
		if now, err := s.options.Host.Locate(context.WithoutCancel(waiting), id); err == nil && now != node && waiting.Err() == nil {
			cancel()
		}
	}
}

// watchedBody outlives a try at sending it, and knows whether it is still whole.
type watchedBody struct {
	io.Reader
	begun atomic.Bool
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.begun.Store(true)
	return b.Reader.Read(p)
}

func (*watchedBody) Close() error { return nil }
