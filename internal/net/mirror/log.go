package mirror

import (
	"slices"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// logLines is how many lines a replica keeps of chat, and as many of all else.
const logLines = 10_000

// applyLog returns the lines that are news: a reset repeats those from before the connection dropped.
func (r *Replica) applyLog(u *wire.Update) []scene.LogLine {
	if u.Reset || u.WholeLog {
		news := u.Log
		if len(r.log) > 0 {
			last := r.log[len(r.log)-1]
			for at, line := range u.Log {
				if line.Time < last.Time || (line.Time == last.Time && line.Text == last.Text) {
					news = u.Log[at+1:]
				}
			}
		}
		r.log = slices.Clone(u.Log)
		return news
	}
	for _, line := range u.Log {
		for at := len(r.log) - 1; line.Replaces != 0 && at >= 0 && r.log[at].N >= line.Replaces; at-- {
			if r.log[at].N == line.Replaces {
				r.log = slices.Delete(r.log, at, at+1)
			}
		}
		r.log = append(r.log, line)
		r.trimLog(line.Chat)
	}
	return u.Log
}

func (r *Replica) trimLog(chat bool) {
	if len(r.log) <= logLines {
		return
	}
	oldest, alike := 0, 0
	for at := range slices.Backward(r.log) {
		if r.log[at].Chat == chat {
			oldest, alike = at, alike+1
		}
	}
	if alike > logLines {
		r.log = slices.Delete(r.log, oldest, oldest+1)
	}
}
