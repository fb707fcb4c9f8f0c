package tts

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// save is the root of a save or of a saved object. The field names are the file's own.
type save struct {
	SaveName, GameMode, VersionNumber text
	Table, TableURL, SkyURL           text
	Note, Rules                       text
	ObjectStates                      []*object
	SnapPoints                        []snapPoint
	Hands                             struct{ HandTransforms []handPlace }
	Grid                              grid
	TabStates                         map[string]notebookTab
	Turns                             turnSettings
	CustomUIAssets                    []uiAsset
	VectorLines                       []vectorLine
	Decals                            []decal
	MusicPlayer                       present
	verbatim
}

type uiAsset struct{ Name, URL text }

type handPlace struct {
	Color     text
	Transform *transform
}

type object struct {
	Name, GUID, Nickname, Description text
	Transform                         *transform
	ColorDiffuse                      *colour
	Locked, HideWhenFaceDown, Hands   flag
	MaterialIndex, MeshIndex, Number  number
	RotationValues                    []rotationValue
	AttachedSnapPoints                []snapPoint

	SidewaysCard flag
	CardID       *number
	DeckIDs      []number
	CustomDeck   map[string]*cardSheet

	CustomImage       *customImage
	CustomPDF         *customPDF
	CustomMesh        *customMesh
	CustomAssetbundle *struct{ TypeIndex number }
	Bag               *struct{ Order number }
	Counter           *struct{ Value number }
	Text              *struct {
		Text       text
		FontSize   number
		ColorState *colour
	}
	Rigidbody       *struct{ UseGravity *flag }
	PhysicsMaterial *struct{ DynamicFriction, Bounciness *number }

	FogColor         text
	FogReverseHiding flag

	ContainedObjects, ChildObjects      []*object
	States                              map[string]*object
	JointFixed, JointHinge, JointSpring *joint

	CustomUIAssets []uiAsset
	Baize          *nativePiece
	verbatim
	// isTile is set when a piece is converted anew, which must not change whether it is one of our tiles.
	isTile *bool

	AttachedVectorLines []vectorLine
	AttachedDecals      []decal
	FogOfWarRevealer    revealer
}

// kind is the object's name in the one spelling that this package uses.
func (o *object) kind() string { return strings.ToLower(string(o.Name)) }

type transform struct {
	PosX, PosY, PosZ       number
	RotX, RotY, RotZ       number
	ScaleX, ScaleY, ScaleZ *number
}

type vector struct{ X, Y, Z number }

type colour struct {
	R, G, B number
	A       *number
}

type snapPoint struct {
	Position vector
	Rotation *vector
}

type rotationValue struct {
	Value    text
	Rotation vector
}

type cardSheet struct {
	FaceURL, BackURL          text
	NumWidth, NumHeight, Type number
	UniqueBack                flag
	// raw is its own JSON.
	raw string
}

func (s *cardSheet) UnmarshalJSON(data []byte) error {
	type fields cardSheet
	var compact bytes.Buffer
	if json.Unmarshal(data, (*fields)(s)) == nil && json.Compact(&compact, data) == nil {
		s.raw = compact.String()
	}
	return nil
}

type customImage struct {
	ImageURL, ImageSecondaryURL text
	ImageScalar, WidthScale     number
	CustomDice                  struct{ Type number }
	CustomToken                 struct {
		Thickness number
		Stackable flag
	}
	CustomTile struct {
		Type, Thickness    number
		Stretch, Stackable flag
	}
}

type customMesh struct {
	MeshURL, DiffuseURL, ColliderURL text
	Convex                           *flag
	TypeIndex                        number
}

type joint struct {
	ConnectedBodyGUID text
	Axis, Anchor      vector
	UseLimits         flag
	Limits            struct{ Min, Max number }
	UseMotor          flag
	Spring            number
}

// number may be written as a string, with a point or a comma. What is no number is NaN.
type number float64

func (n *number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	x, err := strconv.ParseFloat(strings.Replace(strings.Trim(string(data), `" `), ",", ".", 1), 64)
	if err != nil {
		x = math.NaN()
	}
	*n = number(x)
	return nil
}

func (n number) finite() bool { return math.Abs(float64(n)) < 1e9 }

// or returns the number, or fallback for one that is not finite.
func (n number) or(fallback float64) float64 {
	if !n.finite() {
		return fallback
	}
	return float64(n)
}

// within returns a positive number held to a range, and fallback for any other.
func (n number) within(low, high, fallback float64) float64 {
	if !(n.finite() && n > 0) {
		return fallback
	}
	return clamp(float64(n), low, high)
}

func (n number) whole() int { return int(n.or(0)) }

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

// text may be written as a number, as some tools write a GUID of digits.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	var s string
	if json.Unmarshal(data, &s) != nil && data[0] != '{' && data[0] != '[' {
		s = string(data)
	}
	*t = text(strings.TrimSpace(s))
	return nil
}

// flag may be written as a string or a number.
type flag bool

func (f *flag) UnmarshalJSON(data []byte) error {
	set, _ := strconv.ParseBool(strings.Trim(string(data), `" `))
	*f = flag(set)
	return nil
}

// present says only that a field, which may be megabytes, is not empty.
type present bool

func (p *present) UnmarshalJSON(data []byte) error {
	*p = len(data) > 256 || (string(data) != "null" && strings.Trim(string(data), "\"[]{} \t\r\n") != "")
	return nil
}
