package doctor

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"time"

	"github.com/baize/baize/internal/app/https"
	"github.com/baize/baize/internal/net/reach"
)

// renewalDue is so little of a certificate's life, as a fraction, that it should have been renewed.
const renewalDue = 0.15

func (c *checkup) certificate(context.Context) {
	if c.TLS.CertFile != "" {
		c.ownCertificate()
	}
	switch name := c.TLS.Domain; {
	case name != "":
		const advice = "The name must lead to this server, on TCP port 443 or 80. The server's log has the authority's answer."
		if obtained := https.Obtained(c.CertificateDir(), name); obtained != nil {
			c.inDate(obtained, advice)
		} else {
			c.say(warning, "%s has no certificate yet. %s", name, advice)
		}
	case c.TLS.CertFile != "":
	case len(c.Signaling.TrustedProxies) > 0:
		c.say(fine, "Your proxy has the certificate, which is not checked here.")
	default:
		c.say(fine, "It is self-signed, so each browser asks once whether to go on. With --domain none asks.")
	}
}

func (c *checkup) ownCertificate() {
	pair, err := tls.LoadX509KeyPair(c.TLS.CertFile, c.TLS.KeyFile)
	if err != nil {
		c.say(problem, "It cannot be used (%v). --tls-cert takes the chain and --tls-key its private key, both in PEM.", err)
		return
	}
	c.keptPrivate(c.TLS.KeyFile)
	if !c.inDate(pair.Leaf, "Put a new one in "+c.TLS.CertFile+", which the server reads by itself.") {
		return
	}
	for _, public := range c.Signaling.PublicAddresses {
		if name, _ := reach.Split(public, 0); pair.Leaf.VerifyHostname(name) != nil {
			c.say(warning, "It is not for %s, so browsers warn of a link with that address. Use a name that it is for, or get one that has this too.", name)
		}
	}
	chain := x509.NewCertPool()
	for _, encoded := range pair.Certificate[1:] {
		if between, err := x509.ParseCertificate(encoded); err == nil {
			chain.AddCert(between)
		}
	}
	if _, err := pair.Leaf.Verify(x509.VerifyOptions{Intermediates: chain, CurrentTime: c.now}); err != nil {
		c.say(warning, "This machine does not trust it (%v), and browsers may not. Give --tls-cert the whole chain, often named fullchain.pem.", err)
	}
}

func (c *checkup) inDate(leaf *x509.Certificate, advice string) bool {
	ends := leaf.NotAfter.Format(time.DateOnly)
	switch left := leaf.NotAfter.Sub(c.now); {
	case c.now.Before(leaf.NotBefore):
		c.say(problem, "It is valid only from %s. Check this machine's clock.", leaf.NotBefore.Format(time.DateOnly))
		return false
	case left <= 0:
		c.say(problem, "It ended on %s. %s", ends, advice)
		return false
	case left.Hours() < renewalDue*leaf.NotAfter.Sub(leaf.NotBefore).Hours():
		c.say(warning, "It ends on %s. %s", ends, advice)
	default:
		c.say(fine, "It is valid until %s.", ends)
	}
	return true
}
