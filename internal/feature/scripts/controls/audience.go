package controls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// targets is a set of the names that the attribute visibility can list. The zero value limits nobody.
type targets uint32

var targetNames = []string{
	"white", "brown", "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "grey", "black",
	"host", "admin", "clubs", "diamonds", "hearts", "spades", "jokers", "none",
}

const (
	firstTeam = 14
	// nobody is the target of every name that no player can have.
	nobody targets = 1 << 31
)

func target(name string) targets {
	if at := slices.Index(targetNames, strings.ToLower(strings.TrimSpace(name))); at >= 0 {
		return 1 << at
	}
	return nobody
}

func seatTarget(seat scene.Seat) targets { return target(cmp.Or(string(seat), "grey")) }

func parseTargets(list string) (all targets) {
	for name := range strings.SplitSeq(list, "|") {
		if strings.TrimSpace(name) != "" {
			all |= target(name)
		}
	}
	return all
}

func (t targets) admits(player targets) bool { return t == 0 || t&player != 0 }

// targetsOf returns the names that apply to a player. Every owner is both Host and Admin.
func targetsOf(p *room.Player) targets {
	all, team := seatTarget(p.Seat), cmp.Or(p.Team, "none")
	if p.Role == scene.RoleOwner {
		all |= target("host") | target("admin")
	}
	all |= target(team) >> firstTeam << firstTeam // a team that is called "Host" is not the host
	return all &^ nobody
}

// earlier lists the siblings that may come just before a widget, the nearest first. Each viewer is told
// the first that they see, since a number in a row would tell of those that they do not.
type earlier []sibling

type sibling struct {
	id       string
	audience targets
}

// then returns the list for the widget after a sibling. It leaves out those that nobody would reach.
func (list earlier) then(next sibling) earlier {
	result, covered := earlier{next}, next.audience
	for _, s := range list {
		if next.audience != 0 && (s.audience == 0 || s.audience&^covered != 0) {
			result, covered = append(result, s), covered|s.audience
		}
	}
	return result
}

func (list earlier) seenBy(player targets) string {
	for _, s := range list {
		if s.audience.admits(player) {
			return s.id
		}
	}
	return ""
}
