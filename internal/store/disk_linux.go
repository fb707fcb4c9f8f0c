package store

import (
	"os"

	"golang.org/x/sys/unix"
)

func measureDisk(dir string) (free, total int64, err error) {
	var stat unix.Statfs_t
	err = unix.Statfs(dir, &stat)
	block := uint64(stat.Frsize)
	return int64(stat.Bavail * block), int64(stat.Blocks * block), err
}

// allocate takes space for a file without writing it.
func allocate(file *os.File, size int64) error { return unix.Fallocate(int(file.Fd()), 0, 0, size) }
