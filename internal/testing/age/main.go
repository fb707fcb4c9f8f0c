// Age moves every time in a stopped server's database into the past. To the server that is the same as
// its clock having moved on, which a test cannot do to a static binary.
//
//	go run ./internal/testing/age FOLDER 168h
package main

import (
	"database/sql"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	_ "modernc.org/sqlite"
)

// jsonTime matches a field whose value is in Unix milliseconds.
var jsonTime = regexp.MustCompile(`":1\d{12}\b`)

func main() {
	by, err := time.ParseDuration(os.Args[2])
	if err == nil {
		err = age(filepath.Join(os.Args[1], "baize.db"), by.Milliseconds())
	}
	if err != nil {
		log.Fatal(err)
	}
}

func age(file string, by int64) error {
	db, err := sql.Open("sqlite", "file:"+file+"?mode=rw")
	if err != nil {
		return err
	}
	defer db.Close()
	for table, column := range map[string]string{"rooms": "used_at", "saves": "saved_at", "asset_uses": "added_at"} {
		if _, err := db.Exec(fmt.Sprintf("UPDATE %s SET %s = %[2]s - ?", table, column), by); err != nil {
			return err
		}
	}
	for _, table := range []string{"records", "journal", "saves"} {
		aged, err := agedRows(db, table, by)
		if err != nil {
			return err
		}
		for row, data := range aged {
			if _, err := db.Exec("UPDATE "+table+" SET data = ? WHERE rowid = ?", data, row); err != nil {
				return err
			}
		}
	}
	return nil
}

func agedRows(db *sql.DB, table string, by int64) (map[int64][]byte, error) {
	rows, err := db.Query("SELECT rowid, data FROM " + table)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	aged := map[int64][]byte{}
	for rows.Next() {
		var row int64
		var data []byte
		if err := rows.Scan(&row, &data); err != nil {
			return nil, err
		}
		aged[row] = jsonTime.ReplaceAllFunc(data, func(field []byte) []byte {
			at, _ := strconv.ParseInt(string(field[2:]), 10, 64) // the pattern has only digits there
			return fmt.Appendf(nil, `":%d`, at-by)
		})
	}
	return aged, rows.Err()
}
