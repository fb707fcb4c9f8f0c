package main

import (
	"context"
	"net/http"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/app/bot"
	"github.com/baize/baize/internal/app/https"
	"github.com/baize/baize/room/scene"
)

type trustFlag struct {
	Trust string `type:"path" placeholder:"FILE" help:"A certificate in PEM to accept from the server, such as its self-signed one."`
}

// httpClient returns nil where the usual one will do.
func (t trustFlag) httpClient() (*http.Client, error) {
	if t.Trust == "" {
		return nil, nil
	}
	config, err := https.Trusting(t.Trust)
	return &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config}}, err
}

type botCommand struct {
	Link      string   `arg:"" env:"BAIZE_LINK" help:"A room's link, or its owner's link. In the environment it stays out of the process list."`
	Name      string   `default:"Bot" help:"The player's name."`
	Seat      string   `help:"A seat's colour. The first free seat if left out."`
	Spectate  bool     `help:"Watch without a seat."`
	Knock     bool     `help:"If the room is closed, ask its owners to be let in, and wait."`
	Token     string   `help:"The token from an earlier first line, to go on as that player. In the environment it stays out of the process list."`
	Stay      bool     `help:"Keep the seat at the end, for ten minutes, and do not leave."`
	Events    []string `placeholder:"KIND" help:"Print these kinds of event as they happen. Say game for the game's events, or all."`
	Device    string   `default:"desktop" enum:"desktop,vr" help:"What the player claims to use: desktop or vr."`
	Transport string   `default:"auto" enum:"auto,webrtc,websocket" help:"auto, webrtc or websocket."`
	trustFlag
}

func (b *botCommand) Run(ctx context.Context, c *console) error {
	options := bot.Options{Stay: b.Stay, Stream: b.Events, Options: client.Options{
		Name: b.Name, Seat: scene.Seat(b.Seat), Spectate: b.Spectate, Knock: b.Knock, Token: b.Token,
		Device: scene.Device(b.Device), Transport: b.Transport,
	}}
	var err error
	if options.HTTPClient, err = b.httpClient(); err != nil {
		return err
	}
	return bot.Run(ctx, b.Link, options, c.in, c.out, c.log)
}
