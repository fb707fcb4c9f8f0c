package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
)

// A backup is a SQLite file, sealed with a checksum in two fields of the header that SQLite leaves
// to the application. These are offsets in that header.
const (
	pageSizeAt    = 16
	journalModeAt = 18
	pageCountAt   = 28
	checksumAt    = 60 // user_version
	markAt        = 68 // application_id
	fileHeader    = 100

	sqliteMagic = "SQLite format 3\x00"
	sealMark    = "Baiz"
	// A server that opens a backup in place gives it a write-ahead log, which voids the seal.
	withoutLog = 1
)

func seal(file *os.File) error {
	sum, err := checksum(file)
	if err != nil {
		return err
	}
	return writeSeal(file, sum, []byte(sealMark))
}

func writeSeal(file *os.File, sum uint32, mark []byte) error {
	if _, err := file.WriteAt(binary.BigEndian.AppendUint32(nil, sum), checksumAt); err != nil {
		return err
	}
	_, err := file.WriteAt(mark, markAt)
	return err
}

// checksum covers all of a file but the seal.
func checksum(file *os.File) (uint32, error) {
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	_, err := io.Copy(sum, io.MultiReader(io.NewSectionReader(file, 0, checksumAt), io.NewSectionReader(file, checksumAt+4, 4),
		io.NewSectionReader(file, markAt+4, math.MaxInt64/2)))
	return sum.Sum32(), err
}

// unseal checks a file's length, and its checksum if it has one, which it takes out.
func unseal(file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	} else if info.Size() == 0 {
		return errors.New("it is empty")
	}
	header := make([]byte, fileHeader)
	if _, err := file.ReadAt(header, 0); err != nil || !bytes.HasPrefix(header, []byte(sqliteMagic)) {
		return errors.New("it is not a backup, or its start is damaged")
	}
	whole := int64(binary.BigEndian.Uint16(header[pageSizeAt:])) * int64(binary.BigEndian.Uint32(header[pageCountAt:]))
	if info.Size() < whole {
		return fmt.Errorf("it is cut short, with %d of its %d bytes", info.Size(), whole)
	}
	if !bytes.HasPrefix(header[markAt:], []byte(sealMark)) || header[journalModeAt] != withoutLog {
		return nil
	}
	if sum, err := checksum(file); err != nil {
		return err
	} else if sum != binary.BigEndian.Uint32(header[checksumAt:]) {
		return errors.New("it is damaged: its checksum does not match")
	}
	return writeSeal(file, 0, make([]byte, len(sealMark)))
}
