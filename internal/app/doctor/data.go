package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/dustin/go-humanize"

	"github.com/baize/baize/internal/store"
)

// nearlyFull is the percentage of a limit from which it is mentioned. Uploads stop at 80.
const nearlyFull = 70

func (c *checkup) data(ctx context.Context) {
	if c.folder() || c.Host.Database != "" {
		c.database(ctx)
	}
}

// folder reports whether it can be used.
func (c *checkup) folder() bool {
	dir, nearest := c.Host.DataDir, c.Host.DataDir
	info, err := os.Stat(nearest)
	if err == nil && !info.IsDir() {
		c.say(problem, "%s is a file. Give --data a folder, such as the one that holds %s.", dir, store.DatabaseFile)
		return false
	}
	for errors.Is(err, fs.ErrNotExist) && filepath.Dir(nearest) != nearest {
		nearest = filepath.Dir(nearest)
		_, err = os.Stat(nearest)
	}
	if err == nil {
		err = tryWriting(nearest)
	}
	if err != nil {
		c.say(problem, "This user cannot write in %s (%v). Give them the folder, or choose another with --data. In the container the user is 65532.", dir, cause(err))
		return false
	}
	if nearest != dir {
		c.say(fine, "%s is not there yet, and can be made. If you have rooms, give their folder in --data.", dir)
	} else {
		c.say(fine, "%s can be written.", dir)
	}
	database := filepath.Join(dir, store.DatabaseFile)
	usable := c.databaseFile(database) && c.databaseFile(database+"-wal")
	switch free, err := store.CheckDisk(nearest); {
	case errors.Is(err, store.ErrDiskFull):
		c.say(problem, "The disk is full, so nothing can be saved. Free some space.")
	case errors.Is(err, store.ErrFull):
		c.say(warning, "The disk has only %s free, so uploads are refused. Free some space.", size(free))
	case err == nil:
		c.say(fine, "The disk has %s free.", size(free))
	}
	return usable
}

func tryWriting(dir string) error {
	file, err := os.CreateTemp(dir, ".baize-doctor-")
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// databaseFile reports whether the file, if it is there, can be written.
func (c *checkup) databaseFile(name string) bool {
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return true
	} else if err != nil {
		c.say(problem, "This user cannot write %s (%v). Give them all that is in its folder.", name, cause(err))
		return false
	}
	_ = file.Close()
	c.keptPrivate(name)
	return true
}

func (c *checkup) keptPrivate(name string) {
	if info, err := os.Stat(name); err == nil && info.Mode().Perm()&0o004 != 0 && runtime.GOOS != "windows" {
		c.say(warning, "%s has secrets, and is not closed to other users. Run chmod 600 on it.", name)
	}
}

func (c *checkup) database(ctx context.Context) {
	found, err := store.Inspect(ctx, store.Options{Dir: c.Host.DataDir, Database: c.Host.Database})
	if errors.Is(err, store.ErrNotFound) {
		c.say(fine, "There are no rooms yet.")
		return
	} else if err != nil {
		c.say(problem, "The database cannot be used: %v.", err)
		return
	}
	limits := c.Host.Limits
	c.say(fine, "The database has %d of %d rooms, in %s of %s.", found.Rooms, limits.Rooms, size(found.Bytes), size(limits.StoredBytes))
	if found.Outdated {
		c.say(warning, "This version will migrate the database, which older ones then cannot open. Take a backup first.")
	}
	if found.Rooms*100 >= limits.Rooms*nearlyFull {
		c.say(warning, "No room can be made past the limit. Raise --max-rooms, set --expiry, or delete rooms with baize admin.")
	}
	if found.Bytes >= limits.StoredBytes/100*nearlyFull {
		c.say(warning, "Uploads stop at 80%% of the limit. Raise --max-stored-bytes, set --expiry, or delete rooms with baize admin.")
	}
}

func size(bytes int64) string { return humanize.IBytes(uint64(max(bytes, 0))) }

// cause is the system's own words, without the call and the path.
func cause(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}
