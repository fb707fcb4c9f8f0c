package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
)

const (
	kindReceipts = "receipts"

	// keptReceipts is as many intents as an SDK lets wait for their answers.
	keptReceipts = 1024
	// keptBytes bounds the results that are kept for one player. The newest is kept in any case,
	// though without the items of a search.
	keptBytes = 512 << 10
	// A page takes no more once it has this many receipts or bytes, so a commit rewrites little.
	pageReceipts, pageBytes = 32, 2 << 10
)

// receipt is how one intent was answered.
type receipt struct {
	Seq uint64 `json:"seq"`
	// Intent is a digest of what was asked and by which client, as two clients of one player can
	// use the same number. A database of version 1 has none.
	Intent string          `json:"intent,omitempty"`
	Result json.RawMessage `json:"result"`
	// Sight is set if the result tells more than what was done. It is a digest of what gave the
	// player the right to be told, and the result is repeated whole only while that is unchanged.
	Sight string `json:"sight,omitempty"`
}

// receiptPage is some of a player's receipts, stored as one record.
type receiptPage struct {
	// Seq is the highest number that the player had used when the page was last added to, and
	// Forgotten the highest whose receipt had been dropped.
	Seq       uint64    `json:"seq"`
	Forgotten uint64    `json:"forgotten,omitempty"`
	Recent    []receipt `json:"recent"`

	// number counts a player's pages from 1. Page 0 is the one record of a database of version 1.
	number int
	bytes  int
}

func (p *receiptPage) key(player string) string {
	if p.number == 0 {
		return player
	}
	return fmt.Sprint(player, "/", p.number)
}

// receipts remember how each player's newest intents were answered. They are committed with the
// changes that they answer, so an intent that is sent again applies once, even across a crash.
type receipts struct {
	pages map[string][]*receiptPage // by player, oldest first
	// unstored and inFlight are by the record's key, with nil for a record to delete.
	unstored, inFlight map[string]*receiptPage
}

func newReceipts() *receipts {
	return &receipts{pages: map[string][]*receiptPage{}, unstored: map[string]*receiptPage{}}
}

// newest returns an empty page for a player who has none.
func (r *receipts) newest(player string) *receiptPage {
	if pages := r.pages[player]; len(pages) > 0 {
		return pages[len(pages)-1]
	}
	return &receiptPage{}
}

// find returns the receipt of an intent that was answered before. Without one, forgotten says that
// there may have been one.
func (r *receipts) find(player string, seq uint64, intent string) (found *receipt, forgotten bool) {
	newest := r.newest(player)
	if seq > newest.Seq {
		return nil, false
	}
	for _, page := range r.pages[player] {
		for i := range page.Recent {
			if one := &page.Recent[i]; one.Seq == seq && (one.Intent == intent || one.Intent == "") {
				return one, false
			}
		}
	}
	return nil, seq <= newest.Forgotten
}

func (r *receipts) add(player string, one receipt) {
	page := r.newest(player)
	if page.number == 0 || len(page.Recent) >= pageReceipts || page.bytes >= pageBytes {
		page = &receiptPage{Seq: page.Seq, Forgotten: page.Forgotten, number: page.number + 1}
		r.pages[player] = append(r.pages[player], page)
	}
	page.Seq, page.Recent = max(page.Seq, one.Seq), append(page.Recent, one)
	page.bytes += len(one.Result)
	r.unstored[page.key(player)] = page
	r.trim(player)
}

// trim brings a player's receipts within their bounds. The details of a search go before any
// receipt does, since a player can search again but cannot find out what else was applied.
func (r *receipts) trim(player string) {
	pages, count, bytes := r.pages[player], 0, 0
	for _, page := range pages {
		count, bytes = count+len(page.Recent), bytes+page.bytes
	}
	for i := 0; i < len(pages) && bytes > keptBytes; i++ {
		if saved := pages[i].dropDetails(); saved > 0 {
			bytes -= saved
			r.unstored[pages[i].key(player)] = pages[i]
		}
	}
	newest := pages[len(pages)-1]
	for len(pages) > 1 && (bytes > keptBytes || count-len(pages[0].Recent) >= keptReceipts) {
		for _, one := range pages[0].Recent {
			newest.Forgotten = max(newest.Forgotten, one.Seq)
		}
		count, bytes = count-len(pages[0].Recent), bytes-pages[0].bytes
		r.unstored[pages[0].key(player)] = nil
		pages = slices.Delete(pages, 0, 1)
	}
	r.pages[player] = pages
}

// dropDetails takes the secrets out of the page's results where that saves bytes, and returns how many.
func (p *receiptPage) dropDetails() (saved int) {
	for i := range p.Recent {
		one := &p.Recent[i]
		if one.Sight == "" || len(one.Result) < pageBytes/4 {
			continue
		}
		plain := withoutSecrets(one.Result)
		saved += len(one.Result) - len(plain)
		one.Result, one.Sight = plain, ""
	}
	p.bytes -= saved
	return saved
}

// keepOnly drops the receipts of all other players.
func (r *receipts) keepOnly(member func(player string) bool) {
	for player, pages := range r.pages {
		if member(player) {
			continue
		}
		for _, page := range pages {
			r.unstored[page.key(player)] = nil
		}
		delete(r.pages, player)
	}
}

// take returns the records that the next commit must carry. Receipts never cause a commit.
func (r *receipts) take() []store.Record {
	records := make([]store.Record, 0, len(r.unstored))
	for key, page := range r.unstored {
		record := store.Record{Kind: kindReceipts, Key: key, Incidental: true}
		if page != nil {
			record.Data = wire.Encode(page)
		}
		records = append(records, record)
	}
	r.inFlight, r.unstored = r.unstored, map[string]*receiptPage{}
	return records
}

// putBack undoes the last take, whose commit has failed.
func (r *receipts) putBack() {
	for key, page := range r.inFlight {
		if _, newer := r.unstored[key]; !newer {
			r.unstored[key] = page
		}
	}
}

// load reads one stored page. Pages may come in any order.
func (r *receipts) load(record store.Record) error {
	page := &receiptPage{}
	if err := fastjson.Unmarshal(record.Data, page); err != nil {
		return err
	}
	player, number, numbered := strings.Cut(record.Key, "/")
	if numbered {
		var err error
		page.number, err = strconv.Atoi(number)
		if err != nil {
			return err
		}
	} else {
		page.Forgotten = page.Seq
	}
	for i := range page.Recent {
		one := &page.Recent[i]
		if !numbered { // it does not say what its player could see
			one.Result = withoutItems(one.Result)
		}
		page.bytes += len(one.Result)
	}
	r.pages[player] = append(r.pages[player], page)
	slices.SortFunc(r.pages[player], func(a, b *receiptPage) int { return cmp.Compare(a.number, b.number) })
	return nil
}
