package words

import "slices"

// What is said of drawings, fog and game masters.
var (
	GameMaster     = Plain(core, "game-master", "Game master")
	TookMasterSeat = Plain(core, "took-master-seat", "became the game master, who sees every hand, hidden zone and fog.")
	GaveMasterSeat = With1[string](core, "gave-master-seat", "made {player} the game master, who sees every hand, hidden zone and fog.")

	DrewOnTable = Plain(core, "drew-on-table", "drew on the table.")
	DrewOn      = With1[Sentence](core, "drew-on", "drew on {piece}.")
	Erased      = Plain(core, "erased", "erased some drawing.")
	AddedFog    = Plain(core, "added-fog", "covered part of the table in fog.")
	RemovedFog  = Plain(core, "removed-fog", "took the fog away.")
	ChangedFog  = Plain(core, "changed-fog", "changed a fog zone.")
	LiftedFog   = Plain(core, "lifted-fog", "revealed part of the fog.")
	LoweredFog  = Plain(core, "lowered-fog", "brought back part of the fog.")
	OpenedDoor  = With1[Sentence](core, "opened-door", "opened {piece}.")
	ClosedDoor  = With1[Sentence](core, "closed-door", "closed {piece}.")
	SetHealth   = With3[Sentence, int, int](core, "set-health", "set the health of {piece} to {now} of {max}.")
	TookHealth  = With1[Sentence](core, "took-health", "took the health bar off {piece}.")
	Marked      = With2[Sentence, Sentence](core, "marked", "marked {piece} as {marks}.")
	Unmarked    = With1[Sentence](core, "unmarked", "took the marks off {piece}.")

	PutOnBlindfold   = Plain(core, "put-on-blindfold", "put on a blindfold.")
	TookOffBlindfold = Plain(core, "took-off-blindfold", "took off their blindfold.")
	GaveBlindfold    = With1[string](core, "gave-blindfold", "blindfolded {player}.")
	LiftedBlindfold  = With1[string](core, "lifted-blindfold", "took the blindfold off {player}.")

	StepSketch = Plain(core, "step-sketch", "drawing")
	StepErase  = Plain(core, "step-erase", "erasing")
	StepFog    = Plain(core, "step-fog", "change to the fog")
	StepDoor   = With1[Sentence](core, "step-door", "opening or closing of {piece}")

	MasterSeatIsGiven = Plain(core, "master-seat-is-given", "Only an owner gives the game master's seat. Ask one to seat you there.")
	MastersOnly       = Plain(core, "masters-only", "Only an owner or the game master can do that.")
	NotesAreMasters   = Plain(core, "notes-are-masters", "Only the game master reads and writes those notes.")
	NotYourFog        = Plain(core, "not-your-fog", "Only an owner, or a seat that sees through that fog, can change it.")
	FogNeedsSeat      = Plain(core, "fog-needs-seat", "You would not see through the fog without a seat. Take the game master's first.")
	NotFog            = Plain(core, "not-fog", "That zone is not fog.")
	BadBrush          = Plain(core, "bad-brush", "The fog's brush needs a position, and a radius above 0.")
	UnderFog          = With1[Sentence](core, "under-fog", "{piece} lies under the fog, so only the game master can handle it.")
	SightIsGiven      = Plain(core, "sight-is-given", "Only an owner or the game master can bring in or change sight, walls and fog.")
	SightStaysOut     = Plain(core, "sight-stays-out", "A piece with sight has to walk into the fog. Drag it there.")
	NotADoor          = With1[Sentence](core, "not-a-door", "{piece} is not a door.")
	NoSuchSketch      = Plain(core, "no-such-sketch", "There is no such drawing. It may have been erased.")
	NotYourSketch     = Plain(core, "not-your-sketch", "Only its author, an owner or the game master can erase that.")
	TooManyPoints     = With1[int](core, "too-many-points", "A sketch is past the limit of {limit} points. Draw it in parts.")
	NoHealth          = With1[Sentence](core, "no-health", "{piece} has no health bar yet. Give it one first.")
	Blindfolded       = Plain(core, "blindfolded", "You are blindfolded. Take the blindfold off to play.")
)

// usualMarks are those that the page offers, and stores in English.
var usualMarks = []Term{
	NewTerm("Poisoned", ""), NewTerm("Stunned", ""), NewTerm("Prone", ""), NewTerm("Frightened", ""),
	NewTerm("Burning", ""), NewTerm("Hidden", "a figure's mark"), NewTerm("Blessed", ""), NewTerm("Dead", ""),
}

// Marks lists a figure's marks. One that a player has made up stays as it is.
func Marks(marks []string) Sentence {
	items := make([]Sentence, len(marks))
	for i, mark := range marks {
		if items[i] = Verbatim(mark); slices.Contains(usualMarks, Term(mark)) {
			items[i] = Term(mark).Sentence()
		}
	}
	return List(items)
}
