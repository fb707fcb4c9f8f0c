package router

import (
	"context"
	"encoding/xml"
	"fmt"
	"iter"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rs/zerolog"
)

var loopback = netip.MustParseAddr("127.0.0.1")

// homeRouter speaks UPnP on loopback. No test here runs discovery: each hands its Opening this router.
type homeRouter struct {
	mu      sync.Mutex
	address string
	// faults are by protocol.
	faults        map[string]int
	onlyPermanent bool
	// silent is the protocol for which it does what it is asked, and never says so.
	silent string
	// leases are in seconds, by protocol, client and port.
	leases map[string]string
}

func (h *homeRouter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if r.Method == http.MethodGet {
		fmt.Fprint(w, `<root xmlns="urn:schemas-upnp-org:device-1-0"><device><serviceList><service>
			<serviceType>urn:schemas-upnp-org:service:WANPPPConnection:1</serviceType><controlURL>/control</controlURL>
			</service></serviceList></device></root>`)
		return
	}
	var envelope struct {
		Body struct {
			Action struct {
				XMLName                                                           xml.Name
				NewProtocol, NewExternalPort, NewInternalClient, NewLeaseDuration string
			} `xml:",any"`
		}
	}
	_ = xml.NewDecoder(r.Body).Decode(&envelope)
	action, fault, client := envelope.Body.Action, 0, ""
	switch port := action.NewProtocol + " " + action.NewExternalPort; action.XMLName.Local {
	case "AddPortMapping":
		if fault = h.faults[action.NewProtocol]; h.onlyPermanent && action.NewLeaseDuration != "0" {
			fault = codeOnlyPermanent
		}
		if fault == 0 {
			h.leases[port] = action.NewInternalClient + " " + action.NewLeaseDuration
		}
		if h.silent == action.NewProtocol {
			panic(http.ErrAbortHandler)
		}
	case "GetSpecificPortMappingEntry":
		if client, _, _ = strings.Cut(h.leases[port], " "); client == "" {
			fault = codeNoSuchPort
		}
	case "DeletePortMapping":
		delete(h.leases, port)
	}
	body := "<Response><NewExternalIPAddress>" + h.address + "</NewExternalIPAddress><NewInternalClient>" + client +
		"</NewInternalClient><NewPortMappingDescription>Baize</NewPortMappingDescription></Response>"
	if fault != 0 {
		w.WriteHeader(http.StatusInternalServerError)
		body = fmt.Sprintf("<s:Fault><detail><UPnPError><errorCode>%d</errorCode></UPnPError></detail></s:Fault>", fault)
	}
	fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`, body)
}

func (h *homeRouter) open() map[string]string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return maps.Clone(h.leases)
}

func behind(t *testing.T, h *homeRouter, log *strings.Builder) (*Opening, *httptest.Server) {
	h.leases = map[string]string{}
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	location, _ := url.Parse(server.URL)
	o := New(netip.AddrPortFrom(loopback, 8080), zerolog.New(log))
	o.discover = func(ctx context.Context) (netip.Addr, iter.Seq[gateway], error) {
		return loopback, slices.Values(describedAt(ctx, location, loopback)), nil
	}
	return o, server
}

func TestThePortIsOpenedAndGivenBack(t *testing.T) {
	const public, anHour, forGood = "203.0.113.7", "127.0.0.1 3600", "127.0.0.1 0"
	for name, test := range map[string]struct {
		router  *homeRouter
		open    map[string]string
		problem string
	}{
		"both for an hour":            {&homeRouter{address: public}, map[string]string{"TCP 8080": anHour, "UDP 8080": anHour}, "<nil>"},
		"for good, if it must be":     {&homeRouter{address: public, onlyPermanent: true}, map[string]string{"TCP 8080": forGood, "UDP 8080": forGood}, "<nil>"},
		"TCP alone, if UDP is taken":  {&homeRouter{address: public, faults: map[string]int{"UDP": codeConflict}}, map[string]string{"TCP 8080": anHour}, "another use for UDP port 8080"},
		"neither, if TCP is refused":  {&homeRouter{address: public, faults: map[string]int{"TCP": 606}}, nil, "refused TCP port 8080 by UPnP (error 606"},
		"neither, for any lease":      {&homeRouter{address: public, faults: map[string]int{"TCP": codeOnlyPermanent}}, nil, "error 725"},
		"not behind a second router":  {&homeRouter{address: "192.168.0.2"}, nil, "is behind another"},
		"not behind a carrier's NAT":  {&homeRouter{address: "100.70.1.2"}, nil, "your provider shares one address"},
		"not while it has no address": {&homeRouter{address: "0.0.0.0"}, nil, "no public address"},
		"not for an endless answer":   {&homeRouter{address: strings.Repeat("1", maxAnswer)}, nil, "answers neither"},
	} {
		t.Run(name, func(t *testing.T) {
			o, _ := behind(t, test.router, new(strings.Builder))
			ctx, stop := context.WithCancel(t.Context())
			o.Start(ctx)
			state, open := o.State(), test.router.open()
			if !maps.Equal(open, test.open) || !strings.Contains(fmt.Sprint(state.Problem), test.problem) || (state.Public.String() == public) != (test.open != nil) {
				t.Errorf("it is %v, with %v open", state, open)
			}
			stop()
			<-o.Closed()
			if open := test.router.open(); len(open) > 0 {
				t.Errorf("%v stay open", open)
			}
		})
	}
}

func TestAPortWithNoAnswerIsGivenBackIfItIsOurs(t *testing.T) {
	another := map[string]string{"TCP 8080": "127.0.0.2 3600"}
	for name, test := range map[string]struct {
		router *homeRouter
		others map[string]string
	}{
		"TCP was granted":        {&homeRouter{silent: "TCP"}, nil},
		"UDP was granted":        {&homeRouter{silent: "UDP"}, nil},
		"it was refused":         {&homeRouter{silent: "TCP", faults: map[string]int{"TCP": 606}}, nil},
		"another machine has it": {&homeRouter{silent: "TCP", faults: map[string]int{"TCP": codeConflict}}, another},
	} {
		t.Run(name, func(t *testing.T) {
			var log strings.Builder
			test.router.address = "203.0.113.7"
			o, _ := behind(t, test.router, &log)
			maps.Copy(test.router.leases, test.others)
			ctx, stop := context.WithCancel(t.Context())
			o.Start(ctx)
			if problem := fmt.Sprint(o.State().Problem); !strings.Contains(problem, "did not answer in time for "+test.router.silent) {
				t.Errorf("the problem is %s", problem)
			}
			stop()
			<-o.Closed()
			if open := test.router.open(); !maps.Equal(open, test.others) || strings.Contains(log.String(), "may still forward") {
				t.Errorf("%v stay open, and it logs %s", open, log.String())
			}
		})
	}
}

func TestAskingAgainFollowsTheRouter(t *testing.T) {
	var log strings.Builder
	h := &homeRouter{address: "203.0.113.7"}
	o, server := behind(t, h, &log)
	restart := func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.address, h.leases = "203.0.113.8", map[string]string{}
	}
	for _, step := range []struct {
		change         func()
		public, logged string
	}{
		{func() {}, "203.0.113.7", "forwards port 8080"},
		{func() {}, "203.0.113.7", ""},
		{restart, "203.0.113.8", "a new address"},
		{server.Close, "invalid IP", "answers neither"},
		{func() {}, "invalid IP", ""},
	} {
		log.Reset()
		step.change()
		pause := o.ask(t.Context())
		if o.State().Public.String() != step.public || len(h.open()) != 2 || pause != longestPause ||
			!strings.Contains(log.String(), step.logged) || (log.Len() == 0) != (step.logged == "") {
			t.Errorf("it is %v and logs %q, want %s and %q", o.State(), log.String(), step.public, step.logged)
		}
	}
}
