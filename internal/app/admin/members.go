package admin

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"text/tabwriter"
	"time"

	"github.com/baize/baize/host"
)

// Members prints a table of those who have keys.
func (c Client) Members(ctx context.Context) error {
	var members []host.Member
	if err := c.call(ctx, http.MethodGet, "members", nil, &members); err != nil {
		return err
	}
	table := tabwriter.NewWriter(c.Out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "SINCE\tMEMBER")
	for _, m := range members {
		fmt.Fprintf(table, "%s\t%s\n", m.Added.Local().Format(time.DateOnly), plain(m.Name))
	}
	return table.Flush()
}

// AddMember prints their new key.
func (c Client) AddMember(ctx context.Context, name string) error {
	var made struct{ Key string }
	if err := c.call(ctx, http.MethodPost, "members", map[string]string{"name": name}, &made); err != nil {
		return err
	}
	fmt.Fprintf(c.Notes, "%q can make rooms with this key. It is shown only once.\n", name)
	_, err := fmt.Fprintln(c.Out, plain(made.Key))
	return err
}

// Revoke ends a member's key.
func (c Client) Revoke(ctx context.Context, name string) error {
	if err := c.call(ctx, http.MethodDelete, "members?name="+url.QueryEscape(name), nil, nil); err != nil {
		return err
	}
	_, err := fmt.Fprintf(c.Notes, "The key of %q is revoked. Their rooms stay.\n", name)
	return err
}
