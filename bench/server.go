package main

import (
	"context"
	"errors"
	"net"
	"net/http/httptest"
	"os"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/baize/baize/host"
	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/room/scene"
	"github.com/baize/baize/signaling"
)

// server is a real host on loopback, with one room.
type server struct {
	host    *host.Host
	room    host.Created
	url     string
	link    string
	metrics *prometheus.Registry
	clients []*client.Client
}

func listenUDP() (*net.UDPConn, error) {
	return net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
}

// withServer measures a room of this scene, and then leaves nothing behind.
func withServer(ctx context.Context, table *scene.Scene, measure func(*server) ([]figure, error)) ([]figure, error) {
	dir, err := os.MkdirTemp("", "baize-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	return withServerIn(ctx, dir, table, measure)
}

func withServerIn(ctx context.Context, dir string, table *scene.Scene, measure func(*server) ([]figure, error)) (_ []figure, err error) {
	s, limits := &server{metrics: prometheus.NewRegistry()}, host.DefaultLimits()
	limits.IntentsPerSecond = 0
	s.host, err = host.Open(ctx, host.Options{DataDir: dir, Limits: limits, Features: features.All(), Metrics: s.metrics, Log: zerolog.Nop()})
	if err != nil {
		return nil, err
	}
	figures, err := s.serve(ctx, table, measure)
	return figures, errors.Join(err, s.host.Close(context.WithoutCancel(ctx)))
}

func (s *server) serve(ctx context.Context, table *scene.Scene, measure func(*server) ([]figure, error)) (_ []figure, err error) {
	s.room, err = s.host.Create(ctx, table)
	if err != nil {
		return nil, err
	}
	udp, err := listenUDP()
	if err != nil {
		return nil, err
	}
	broker, err := signaling.New(signaling.Options{Host: s.host, UDP: udp, Log: zerolog.Nop()})
	if err != nil {
		return nil, err
	}
	defer broker.Close()
	web := httptest.NewServer(broker)
	defer web.Close()
	s.url, s.link = web.URL, web.URL+"/r/"+s.room.ID
	defer func() {
		for _, c := range s.clients {
			c.Close()
		}
	}()
	return measure(s)
}

// create returns the link of one more room.
func (s *server) create(ctx context.Context, table *scene.Scene) (string, error) {
	created, err := s.host.Create(ctx, table)
	return s.url + "/r/" + created.ID, err
}

// join returns a client that is in sync with a table at rest. The default transport is WebRTC.
func (s *server) join(ctx context.Context, options client.Options) (*client.Client, error) {
	options.Name = "bench"
	if options.Transport == "" {
		options.Transport = "webrtc"
	}
	c, err := client.Join(ctx, s.link, options)
	if err != nil {
		return nil, err
	}
	s.clients = append(s.clients, c)
	return c, c.Settle(ctx)
}
