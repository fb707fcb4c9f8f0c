package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/binary"
	"slices"
)

// This file clears the bytes of a SQLite file that its format calls unused. A page of a tree is:
//
//	type (1)  first free block (2)  cells (2)  start of content (2)  fragments (1)  [right child (4)]
//	an offset for each cell (2 each) | gap | content, with free blocks: next (2)  size (2)  unused
//
// A trunk of the list of free pages is:
//
//	next trunk (4)  leaves (4)  the number of each leaf (4 each) | unused

// headerBytes is the header's size for each type of page in a tree.
var headerBytes = map[byte]int{2: 12, 5: 12, 10: 8, 13: 8}

// firstTrunkAt is an offset in page 1.
const firstTrunkAt = 32

// clearGaps returns a page of a tree with zeros in its unused space, and any other page as it is.
// Those others start with a page's number, or with zeros, so the number of pages in the file says
// whether a first byte can only be a type.
func clearGaps(page []byte, pages int64) []byte {
	if len(page) != pageBytes || headerBytes[page[0]] == 0 || int64(page[0])<<24 <= pages {
		return page
	}
	short := func(at int) int { return int(binary.BigEndian.Uint16(page[at:])) }
	gap, content := headerBytes[page[0]]+2*short(3), short(5)
	if gap > content || content > len(page) {
		return page
	}
	cleared := slices.Clone(page)
	clear(cleared[gap:content])
	for block, floor := short(1), content; block != 0; block = short(block) {
		if block < floor || block+4 > len(page) || short(block+2) < 4 || block+short(block+2) > len(page) {
			return page
		}
		floor = block + short(block+2)
		clear(cleared[block+4 : floor])
	}
	return cleared
}

// soiledPages lists the pages of a table or an index that clearGaps would change.
func soiledPages(ctx context.Context, db *sql.DB, tree string) (numbers []uint32, err error) {
	rows, err := db.QueryContext(ctx, `SELECT pgno, data FROM dbstat CROSS JOIN sqlite_dbpage ON pgno = pageno
		WHERE name = $1 AND pagetype <> 'overflow'`, tree)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var number uint32
		var page sql.RawBytes
		if err := rows.Scan(&number, &page); err != nil {
			return nil, err
		}
		if !bytes.Equal(page, clearGaps(page, 0)) {
			numbers = append(numbers, number)
		}
	}
	return numbers, rows.Err()
}

func readPage(tx *sql.Tx, number uint32) (page []byte, err error) {
	err = tx.QueryRow(`SELECT data FROM sqlite_dbpage WHERE pgno = $1`, number).Scan(&page)
	return page, err
}

func rewritePage(tx *sql.Tx, number uint32, change func(page []byte) []byte) error {
	page, err := readPage(tx, number)
	if err != nil {
		return err
	}
	if changed := change(page); !bytes.Equal(changed, page) {
		_, err = tx.Exec(`UPDATE sqlite_dbpage SET data = $1 WHERE pgno = $2`, changed, number)
	}
	return err
}

func clearGapsOf(tx *sql.Tx, numbers []uint32) error {
	var pages int64
	if err := tx.QueryRow(`PRAGMA page_count`).Scan(&pages); err != nil {
		return err
	}
	for _, number := range numbers {
		if err := rewritePage(tx, number, func(page []byte) []byte { return clearGaps(page, pages) }); err != nil {
			return err
		}
	}
	return nil
}

// clearFreePages clears up to so many free pages that are not done, and returns their numbers.
func clearFreePages(tx *sql.Tx, done map[uint32]bool, most int) (cleared []uint32, err error) {
	first, err := readPage(tx, 1)
	if err != nil {
		return nil, err
	}
	seen := map[uint32]bool{0: true} // a damaged list may go in a circle
	for trunk := binary.BigEndian.Uint32(first[firstTrunkAt:]); !seen[trunk]; {
		seen[trunk] = true
		page, err := readPage(tx, trunk)
		if err != nil {
			return nil, err
		}
		used := int(min(8+4*int64(binary.BigEndian.Uint32(page[4:])), int64(len(page))))
		for at := 4; at < used; at += 4 {
			number, kept := binary.BigEndian.Uint32(page[at:]), 0
			if at == 4 {
				number, kept = trunk, used
			}
			if done[number] {
				continue
			} else if len(cleared) == most {
				return cleared, nil
			}
			if err := rewritePage(tx, number, func(page []byte) []byte {
				return slices.Concat(page[:kept], make([]byte, len(page)-kept))
			}); err != nil {
				return nil, err
			}
			cleared = append(cleared, number)
		}
		trunk = binary.BigEndian.Uint32(page)
	}
	return cleared, nil
}
