package signaling_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rs/zerolog"
	"go.uber.org/goleak"

	"github.com/baize/baize/host"
	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/pgtest"
	"github.com/baize/baize/signaling"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, goleak.Cleanup(pgtest.Exit)) }

const index = `<!doctype html><script src="/static/main-1a.js">`

var script = strings.Repeat("console.log('baize');\n", 100)

// fixture is a real server on loopback, with a page of three files.
type fixture struct {
	*testing.T
	ctx    context.Context
	url    string
	udp    *net.UDPConn
	stop   func()
	server *signaling.Server
	// forNodes is the URL at which other nodes reach it.
	forNodes string

	mu  sync.Mutex
	log bytes.Buffer
}

func (f *fixture) Write(line []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.log.Write(line)
}

func (f *fixture) logged() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.log.String()
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func start(t *testing.T, options signaling.Options) *fixture {
	t.Helper()
	return startOn(t, options, "")
}

// startOn starts a node of a cluster, if it is given a database.
func startOn(t *testing.T, options signaling.Options, database string) *fixture {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	f := &fixture{T: t, ctx: ctx}
	limits := host.DefaultLimits()
	limits.IntentsPerSecond = 0
	options.Log = zerolog.New(f)
	private := httptest.NewUnstartedServer(nil)
	rooms, err := host.Open(ctx, host.Options{
		DataDir: t.TempDir(), Database: database, NodeAddress: private.Listener.Addr().String(), Limits: limits, Log: options.Log,
	})
	f.check(err)
	f.udp, err = net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	f.check(err)
	options.Host, options.UDP = rooms, f.udp
	options.Page = fstest.MapFS{"index.html": {Data: []byte(index)}, "static/main-1a.js": {Data: []byte(script)}, "catalog/d6.glb": {Data: []byte("glTF")}, "static/pdfjs-1/worker.js": {}, "static/basis-1/worker.js": {}}
	handler, err := signaling.New(options)
	f.check(err)
	server := httptest.NewServer(handler)
	private.Config.Handler = handler.ForNodes()
	private.Start()
	f.server, f.url, f.forNodes = handler, server.URL, private.URL
	f.stop = sync.OnceFunc(func() {
		server.Close()
		private.Close()
		f.check(rooms.Close(context.Background()))
		f.check(handler.Close())
	})
	t.Cleanup(f.stop)
	return f
}

type answer struct {
	status int
	header http.Header
	body   string
}

// ask takes "METHOD /path", and headers as "Name: value".
func (f *fixture) ask(route string, body io.Reader, headers ...string) answer {
	f.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(f.ctx, method, f.url+path, body)
	f.check(err)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Add(name, value)
		if name == "Host" {
			request.Host = value
		}
	}
	response, err := (&http.Transport{DisableKeepAlives: true, DisableCompression: true}).RoundTrip(request)
	f.check(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	f.check(err)
	return answer{response.StatusCode, response.Header, string(text)}
}

func (f *fixture) expect(got answer, status int, text string) {
	f.Helper()
	var failure struct{ Error string }
	if got.status >= 400 && (json.Unmarshal([]byte(got.body), &failure) != nil || failure.Error == "") {
		f.Errorf("a refusal without its sentence: %q", got.body)
	}
	if got.status != status || !strings.Contains(got.body, text) {
		f.Errorf("got %d %.300s, want %d with %q", got.status, got.body, status, text)
	}
}

// in returns the fixture as a subtest sees it.
func (f *fixture) in(t *testing.T) *fixture { return &fixture{T: t, ctx: f.ctx, url: f.url} }

type room struct {
	ID, URL, OwnerURL, OwnerToken string
	Warnings                      []string
}

func (r room) owner() string { return "Authorization: Bearer " + r.OwnerToken }

func oneBlock() io.Reader {
	return strings.NewReader(`{"entities": [{"id": "box", "prefab": "block", "bodyType": "kinematic"}]}`)
}

func (f *fixture) create(headers ...string) room {
	f.Helper()
	return f.createFrom(oneBlock(), headers...)
}

func (f *fixture) createFrom(scene io.Reader, headers ...string) (r room) {
	f.Helper()
	got := f.ask("POST /api/rooms", scene, headers...)
	f.expect(got, http.StatusCreated, `"warnings":[]`)
	f.check(json.Unmarshal([]byte(got.body), &r))
	return r
}

// join returns a client that cannot reconnect, so that no test overlooks a dropped connection.
func (f *fixture) join(url, transport string) *client.Client {
	f.Helper()
	var dialed atomic.Bool
	once := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		if dialed.Swap(true) {
			return nil, errors.New("the first connection was lost")
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}}
	c, err := client.Join(f.ctx, url, client.Options{Name: "Ada", Transport: transport, HTTPClient: &http.Client{Transport: once}})
	f.check(err)
	f.Cleanup(c.Close)
	return c
}
