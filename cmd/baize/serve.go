package main

import (
	"context"
	"errors"
	"time"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/app/https"
	"github.com/baize/baize/internal/app/service"
	"github.com/baize/baize/signaling"
	"github.com/baize/baize/web"
)

type listenFlag struct {
	Listen string `default:":8080" help:"The address for HTTP and HTTPS on TCP, and for WebRTC on the same UDP port. Port 0 takes a free one."`
}

type dataFlag struct {
	Data string `default:"${data}" type:"path" help:"The folder that keeps rooms and certificates."`
}

type basePathFlag struct {
	BasePath basePath `placeholder:"PATH" help:"The path under which every route and link is, such as /games."`
}

type databaseFlag struct {
	Database string `group:"Cluster" placeholder:"URL" help:"The PostgreSQL database that keeps a cluster's rooms, such as postgres://baize:password@db/baize."`
}

type serveCommand struct {
	listenFlag
	dataFlag
	basePathFlag
	PublicAddress []hostPort `placeholder:"HOST[:PORT]" help:"The name or address by which players reach the UDP port, if it is not the one in their link."`
	OpenPort      bool       `help:"Ask the router to forward the port, by NAT-PMP or UPnP, while the server runs."`
	Expiry        span       `default:"0" help:"Delete rooms that nobody has been in for this long, in days or hours, such as 90d or 12h. 0 keeps them."`
	MetricsListen string     `placeholder:"ADDRESS" help:"A private address for Prometheus metrics and pprof, such as 127.0.0.1:9090."`

	Domain        string `group:"HTTPS" placeholder:"NAME" help:"Get a certificate for this name, and accept the authority's terms. Port 443 or 80 must lead here."`
	ACMEEmail     string `group:"HTTPS" name:"acme-email" placeholder:"ADDRESS" help:"The contact for the certificate authority."`
	ACMEDirectory string `group:"HTTPS" name:"acme-directory" placeholder:"URL" help:"An ACME authority other than Let's Encrypt."`
	TLSCert       string `group:"HTTPS" name:"tls-cert" type:"path" placeholder:"FILE" help:"Your own certificate chain, in PEM."`
	TLSKey        string `group:"HTTPS" name:"tls-key" type:"path" placeholder:"FILE" help:"Its private key, in PEM."`

	CreateKey    string    `group:"Access" placeholder:"KEY" help:"A key that is needed to create a room."`
	AdminKey     string    `group:"Access" placeholder:"KEY" help:"A key of 16 characters or more that opens /admin and baize admin. Without one they are off."`
	TrustedProxy []network `group:"Access" placeholder:"CIDR" help:"The address or network of a reverse proxy whose X-Forwarded headers are believed."`
	AllowOrigin  []origin  `group:"Access" placeholder:"ORIGIN" help:"Another site whose pages may use this server, such as https://example.com."`

	databaseFlag
	ClusterListen  string   `group:"Cluster" default:":8081" placeholder:"ADDRESS" help:"With --database, the private address at which other nodes reach this one. The default is :8081."`
	ClusterAddress hostPort `group:"Cluster" placeholder:"HOST[:PORT]" help:"The name or address that they should dial, if it is not this machine's first private one."`

	Scripts string      `group:"Scripts" default:"on" enum:"on,off" help:"off runs no script. Rooms keep theirs."`
	Budgets scriptFlags `embed:"" group:"Scripts"`

	limitFlags `group:"Limits"`
}

func (s *serveCommand) Validate() error {
	if (s.TLSCert == "") != (s.TLSKey == "") {
		return errors.New("--tls-cert and --tls-key go together")
	}
	if s.Domain != "" && !isDomain(s.Domain) {
		return errors.New("--domain takes a bare name, such as table.example.com")
	}
	if s.AdminKey != "" && !isAdminKey(s.AdminKey) {
		return errors.New("--admin-key takes 16 to 200 plain letters, digits and punctuation marks, with no spaces. Make one with: openssl rand -hex 16")
	}
	if s.AdminKey != "" && s.AdminKey == s.CreateKey {
		return errors.New("--admin-key must differ from --create-key, or whoever may make a room could delete them all")
	}
	return s.Budgets.check()
}

func (s *serveCommand) Run(ctx context.Context, c *console) error {
	service.TuneCollector()
	return service.Run(ctx, s.options(c))
}

func (s *serveCommand) options(c *console) service.Options {
	hostLimits, webLimits := s.limits()
	scripting := s.Budgets.options()
	scripting.Off = s.Scripts == "off"
	options := service.Options{
		Listen: s.Listen, OpenPort: s.OpenPort, MetricsListen: s.MetricsListen, Page: web.Files, Out: c.out, Log: c.log,
		ClusterListen: s.ClusterListen, ClusterAddress: string(s.ClusterAddress),
		Host:      host.Options{DataDir: s.Data, Database: s.Database, Limits: hostLimits, Features: features.With(scripting), Expiry: time.Duration(s.Expiry)},
		Signaling: signaling.Options{BasePath: string(s.BasePath), CreateKey: s.CreateKey, AdminKey: s.AdminKey, Limits: webLimits, Version: currentVersion()},
		TLS:       https.Options{CertFile: s.TLSCert, KeyFile: s.TLSKey, Domain: s.Domain, Directory: s.ACMEDirectory, Email: s.ACMEEmail},
	}
	for _, address := range s.PublicAddress {
		options.Signaling.PublicAddresses = append(options.Signaling.PublicAddresses, string(address))
	}
	for _, proxy := range s.TrustedProxy {
		options.Signaling.TrustedProxies = append(options.Signaling.TrustedProxies, proxy.Prefix)
	}
	for _, other := range s.AllowOrigin {
		options.Signaling.AllowedOrigins = append(options.Signaling.AllowedOrigins, string(other))
	}
	return options
}

type healthCommand struct{ listenFlag }

func (h *healthCommand) Run(ctx context.Context) error { return service.Check(ctx, h.Listen) }
