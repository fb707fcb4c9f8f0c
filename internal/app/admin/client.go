// Package admin is the admin's command: it calls a running server's admin routes, and prints what they answer.
package admin

import (
	"bytes"
	"cmp"
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	// callTime allows for deleting a large room.
	callTime = 2 * time.Minute
	// maxAnswer is in bytes, and holds some 200,000 rooms.
	maxAnswer = 64 << 20
)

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
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.Server, "/")+"/api/admin/"+route, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.Key)
	client := *cmp.Or(c.HTTP, http.DefaultClient)
	// A redirect would turn a deletion into a GET.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := client.Do(request)
	if _, stranger := errors.AsType[x509.UnknownAuthorityError](err); stranger {
		return fmt.Errorf("the certificate of %s is not trusted: if it is self-signed, give --trust a copy of tls/self-signed.crt from the server's data folder", c.Server)
	}
	if cause, failed := errors.AsType[*url.Error](err); failed {
		return fmt.Errorf("the server at %s does not answer: %w", c.Server, cause.Err)
	}
	defer response.Body.Close()
	decoder := json.NewDecoder(io.LimitReader(response.Body, maxAnswer))
	if response.StatusCode == http.StatusNoContent || response.StatusCode == http.StatusOK && decoder.Decode(answer) == nil {
		return nil
	}
	var refusal struct{ Error string }
	if decoder.Decode(&refusal) != nil || refusal.Error == "" {
		return fmt.Errorf("%s answers %s, and not as Baize would: give the address of its start page in --server", c.Server, response.Status)
	}
	return errors.New(plain(refusal.Error))
}

// plain keeps a stranger's text from steering the terminal.
func plain(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text)
	}
	return text
}
