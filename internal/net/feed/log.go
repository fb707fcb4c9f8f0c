package feed

import (
	"slices"

	"github.com/baize/baize/room"
)

// openRuns is how many of a peer's lines can still be replaced by later ones.
const openRuns = 32

// logState is what a peer has of the log.
type logState struct {
	last uint64
	// partial is whether the room has earlier lines that the peer may read.
	partial bool
	runs    []sentRun
}

type sentRun struct {
	run room.Key
	n   uint64
}

func (p *Peer) startLog() {
	lines, more := p.viewer.RecentLog()
	p.addLog(lines)
	p.log.partial, p.out().MoreLog = more, more
}

// updateLog sends the whole log once at most, however often the player asks.
func (p *Peer) updateLog(c *room.Changes) {
	if !p.log.partial || !p.viewer.WantsLog(c) {
		p.addLog(p.viewer.Log(c))
		return
	}
	p.log.partial, p.log.runs, p.out().WholeLog = false, nil, true
	p.addLog(p.viewer.Log(nil))
}

// addLog numbers lines for each peer, so that no gap tells of one that it may not read.
func (p *Peer) addLog(lines []room.Reading) {
	for _, line := range lines {
		p.log.last++
		line.N = p.log.last
		if line.Run != 0 {
			line.Replaces = p.log.replace(line.Run, line.N)
		}
		p.out().Log = append(p.out().Log, line.LogLine)
	}
}

// replace notes a run's newest line, and returns the number of the one before, or 0.
func (l *logState) replace(run room.Key, n uint64) (earlier uint64) {
	if at := slices.IndexFunc(l.runs, func(sent sentRun) bool { return sent.run == run }); at >= 0 {
		earlier = l.runs[at].n
		l.runs = slices.Delete(l.runs, at, at+1)
	} else if len(l.runs) == openRuns {
		l.runs = slices.Delete(l.runs, 0, 1)
	}
	l.runs = append(l.runs, sentRun{run, n})
	return earlier
}
