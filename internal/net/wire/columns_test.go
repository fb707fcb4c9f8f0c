package wire_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

func packed(seed uint64, count int, reach, positionScale, partScale float64) (*wire.Update, []scene.Pose) {
	random, poses := rand.New(rand.NewPCG(seed, 0)), make([]scene.Pose, count)
	for i := range poses {
		poses[i].Position = scene.Vec3{reach * (2*random.Float64() - 1), 0.5, reach * random.Float64()}
		poses[i].Rotation = scene.Quat{random.NormFloat64(), random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize()
	}
	return &wire.Update{Entities: make([]wire.Entity, count+1), Poses: []wire.PoseRun{wire.NewPoseRun(1, poses, positionScale, partScale)}}, poses
}

func TestPackedPosesComeBackWithinHalfAStep(t *testing.T) {
	for seed := range uint64(60) {
		positionScale, partScale := math.Pow10(3+int(seed%5)), 1970*math.Pow10(int(seed%4))
		sent, poses := packed(seed, 1+int(seed), math.Pow10(int(seed%8)), positionScale, partScale)
		var got wire.Update
		data, _ := sent.MarshalJSON()
		if err := json.Unmarshal(data, &got); err != nil || got.Unpack() != nil || got.Entities[0].Position != nil || len(got.Records) > 0 {
			t.Fatalf("%s gave %+v, %v", data, got, err)
		}
		for i, want := range poses {
			e := got.Entities[i+1]
			if e.Position.Sub(want.Position).Len() > 0.9/positionScale || e.Rotation.Angle(want.Rotation) > 3.5/partScale+1e-7 {
				t.Fatalf("seed %d: %v came back as %v, %v", seed, want, e.Position, e.Rotation)
			}
		}
	}
}

// TestPackedPosesVectors reads what web/src/net/codec does too. UPDATE_VECTORS=1 writes it anew.
func TestPackedPosesVectors(t *testing.T) {
	type vector struct {
		Run   wire.PoseRun `json:"run"`
		Poses []scene.Pose `json:"poses"`
	}
	unpack := func(run wire.PoseRun) (poses []scene.Pose) {
		u := wire.Update{Entities: make([]wire.Entity, run.First+run.Count), Poses: []wire.PoseRun{run}}
		if err := u.Unpack(); err != nil {
			t.Fatal(err)
		}
		for _, e := range u.Entities[run.First:] {
			poses = append(poses, scene.Pose{Position: *e.Position, Rotation: *e.Rotation})
		}
		return poses
	}
	const file = "testdata/poses.json"
	var vectors []vector
	if os.Getenv("UPDATE_VECTORS") != "" {
		for seed, scale := range []float64{1e3, 1e7, 1e7} {
			u, _ := packed(uint64(seed), 7-3*seed, scale/20, scale, 1.97*scale)
			vectors = append(vectors, vector{u.Poses[0], unpack(u.Poses[0])})
		}
		data, _ := json.Marshal(vectors)
		if err := os.WriteFile(file, append(data, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	data, err := os.ReadFile(file)
	if err != nil || json.Unmarshal(data, &vectors) != nil || len(vectors) == 0 {
		t.Fatal("the vectors cannot be read:", err)
	}
	for _, v := range vectors {
		for i, got := range unpack(v.Run) {
			if got != v.Poses[i] {
				t.Errorf("pose %d is %v, want %v", i, got, v.Poses[i])
			}
		}
	}
}

func FuzzUnpack(f *testing.F) {
	u, _ := packed(1, 3, 10, 1000, 1970)
	data, _ := u.MarshalJSON()
	f.Add(data)
	f.Add([]byte(`{"entities": [{}], "poses": [{"count": 2, "positionScale": 1, "partScale": 1}]}`))
	f.Add([]byte(`{"entities": [{}], "poses": [{"count": 1, "positionScale": 1, "partScale": 1, "columns": [{"bits": 9, "data": "AA=="}]}]}`))
	f.Add([]byte(`{"entities": [{}], "poses": [{"count": 1}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var u wire.Update
		if json.Unmarshal(data, &u) != nil || u.Unpack() != nil {
			return
		}
		if _, err := u.MarshalJSON(); err != nil {
			t.Fatalf("a pose is not finite: %v", err)
		}
	})
}
