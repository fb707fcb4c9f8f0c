// Package admin is the admin's command: it calls a running server's admin routes, and prints what they answer.
package admin

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/baize/baize/internal/net/routes"
)

// callTime allows for deleting a large room.
const callTime = 2 * time.Minute

// Client acts on one server.
type Client struct {
	// Server is the URL of its start page.
	Server, Key string
	// HTTP may be nil.
	HTTP *http.Client
	// Out gets lists, links and keys, which a script may read. Notes gets sentences.
	Out, Notes io.Writer
}

// call decodes the server's answer into answer, unless that is nil.
func (c Client) call(ctx context.Context, method, route string, fields map[string]string, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	var body []byte
	if fields != nil {
		body, _ = json.Marshal(fields) // strings always can be
	}
	server := routes.Under{URL: strings.TrimSuffix(c.Server, "/"), Client: c.HTTP}
	err := server.Call(ctx, method, "/api/admin/"+route, c.Key, "application/json", bytes.NewReader(body), answer)
	if _, stranger := errors.AsType[x509.UnknownAuthorityError](err); stranger {
		return fmt.Errorf("the certificate of %s is not trusted: if it is self-signed, give --trust a copy of tls/self-signed.crt from the server's data folder", c.Server)
	}
	if err != nil {
		return errors.New(plain(err.Error()))
	}
	return nil
}

// plain keeps a stranger's text from steering the terminal.
func plain(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text)
	}
	return text
}
