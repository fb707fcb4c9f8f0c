package words

import "github.com/baize/baize/room/scene"

// What the host says of a room's history.
var (
	Rewound          = With1[Sentence](core, "rewound", "rewound the table by {time}.")
	GotEarlierHand   = With1[scene.SeatLabel](core, "got-earlier-hand", "has the cards and hidden pieces of the {seat} seat, which were not theirs then.")
	OpenedHistory    = Plain(core, "opened-history", "opened the history. Everyone can now see all hands and hidden pieces up to here.")
	DownloadedReplay = Plain(core, "downloaded-replay", "An owner downloaded the replay, which shows all that was hidden in it.")
	CopiedMoment     = Plain(core, "copied-moment", "An owner made a new room of an earlier moment, which shows all that was hidden in it.")

	NoHistory         = Plain(core, "no-history", "The server keeps no history of this room just now.")
	BeforeHistory     = Plain(core, "before-history", "That is before this room's history begins.")
	AfterHistory      = Plain(core, "after-history", "That time has not come yet.")
	InReplay          = Plain(core, "in-replay", "That moment is from a replay. Start a new room from it instead.")
	HistoryUnreadable = Plain(core, "history-unreadable", "That part of the history cannot be read just now. The server's log has the cause.")
	TooManySeeks      = With1[int](core, "too-many-seeks", "You are waiting for {limit} views of the past, which is the limit. Ask again once one has come.")
	BadSeek           = Plain(core, "bad-seek", `A look at the past takes a time, a step of -1, 0 or 1, and as its eyes a seat or "spectator".`)
)

var (
	aMoment = Plain(core, "span-moment", "a moment")
	units   = []struct {
		say    func(int) Sentence
		length int64
	}{
		{With1[int](core, "span-days", "{count} days"), 86_400_000},
		{With1[int](core, "span-hours", "{count} hours"), 3_600_000},
		{With1[int](core, "span-minutes", "{count} minutes"), 60_000},
		{With1[int](core, "span-seconds", "{count} seconds"), 1000},
	}
)

// Span words some milliseconds in their largest unit that gives at least 2.
func Span(milliseconds int64) Sentence {
	for _, unit := range units {
		if milliseconds >= 2*unit.length {
			return unit.say(int(milliseconds / unit.length))
		}
	}
	return aMoment
}
