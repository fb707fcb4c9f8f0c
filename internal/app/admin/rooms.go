package admin

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/host"
)

// shortID is as much of an id as the server's log shows.
const shortID = 10

var idInLink = regexp.MustCompile(`/r/([a-zA-Z0-9]+)`)

func (c Client) inventory(ctx context.Context, query string) (all host.Inventory, err error) {
	err = c.call(ctx, http.MethodGet, "rooms"+query, nil, &all)
	return all, err
}

// Rooms prints a table of the rooms, the last used first or else the largest.
func (c Client) Rooms(ctx context.Context, bySize, asJSON bool) error {
	all, err := c.inventory(ctx, "")
	if err != nil {
		return err
	}
	if bySize {
		slices.SortStableFunc(all.Rooms, func(a, b host.Listed) int { return cmp.Compare(b.Bytes, a.Bytes) })
	}
	if asJSON {
		return json.NewEncoder(c.Out).Encode(all)
	}
	table := tabwriter.NewWriter(c.Out, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "ROOM\tSIZE\tLAST USE\tEXPIRES\tMEMBER\tNAME")
	for _, r := range all.Rooms {
		used, expires := humanize.Time(r.Used), "-"
		if r.Open {
			used = "in use"
		}
		if r.Kept {
			expires = "kept"
		} else if all.ExpirySeconds > 0 && !r.Open {
			expires = r.Used.Add(time.Duration(all.ExpirySeconds) * time.Second).Local().Format(time.DateOnly)
		}
		fmt.Fprintf(table, "%.*s\t%s\t%s\t%s\t%s\t%s\n", shortID, r.ID, size(r.Bytes), used, expires, plain(cmp.Or(r.Member, "-")), plain(r.Name))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.Notes, "%s of %s is stored.\n", size(all.Bytes), size(all.MaxBytes))
	return err
}

func size(bytes int64) string { return humanize.IBytes(uint64(max(bytes, 0))) }

// find takes an id from the table, or a link. For a link it also returns the query that names it.
func (c Client) find(ctx context.Context, named string) (room host.Listed, query string, err error) {
	link := idInLink.FindStringSubmatch(named)
	if link != nil {
		query = "?link=" + link[1]
	}
	all, err := c.inventory(ctx, query)
	if err != nil {
		return room, "", err
	}
	if link == nil {
		all.Rooms = slices.DeleteFunc(all.Rooms, func(r host.Listed) bool { return len(named) < shortID || !strings.HasPrefix(r.ID, named) })
	}
	switch len(all.Rooms) {
	case 0:
		return room, "", fmt.Errorf("no room is listed as %.70q: give an id from baize admin rooms, or the room's link", named)
	case 1:
		return all.Rooms[0], query, nil
	}
	return room, "", fmt.Errorf("several rooms start with %s: give a whole id from baize admin rooms --json", named)
}

// Delete deletes a room, if confirm agrees to the question.
func (c Client) Delete(ctx context.Context, named string, confirm func(question string) error) error {
	room, _, err := c.find(ctx, named)
	if err != nil {
		return err
	}
	if err := confirm(fmt.Sprintf("Delete %q, of %s, with its saves? That cannot be undone.", room.Name, size(room.Bytes))); err != nil {
		return err
	}
	if err := c.call(ctx, http.MethodDelete, "rooms/"+room.ID, nil, nil); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.Notes, "%q is deleted.\n", room.Name)
	return err
}

// Keep spares a room from the expiry, or ends that.
func (c Client) Keep(ctx context.Context, named string, keep bool) error {
	room, _, err := c.find(ctx, named)
	if err != nil {
		return err
	}
	method, outcome := http.MethodPut, "is kept for good"
	if !keep {
		method, outcome = http.MethodDelete, "can expire like any other room"
	}
	if err := c.call(ctx, method, "rooms/"+room.ID+"/kept", nil, nil); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.Notes, "%q %s.\n", room.Name, outcome)
	return err
}

// OwnerLink prints a new owner link. For a room that is named by its link, it starts as that does.
func (c Client) OwnerLink(ctx context.Context, named string) error {
	room, query, err := c.find(ctx, named)
	if err != nil {
		return err
	}
	var made struct{ OwnerURL, OwnerToken string }
	if err := c.call(ctx, http.MethodPost, "rooms/"+room.ID+"/owner-link"+query, nil, &made); err != nil {
		return err
	}
	fmt.Fprintf(c.Notes, "%q has a new owner link, and its log says so. The old one no longer works.\n", room.Name)
	if query != "" && strings.Contains(named, "://") {
		made.OwnerURL = named[:idInLink.FindStringIndex(named)[1]] + "#owner=" + made.OwnerToken
	} else {
		fmt.Fprintln(c.Notes, "If players reach the server by another address, put that at its start.")
	}
	_, err = fmt.Fprintln(c.Out, plain(made.OwnerURL))
	return err
}
