package asset

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/baize/baize/room/scene"
)

// What a model may draw, counting a mesh each time that a node uses it.
const (
	maxVertices = 2_000_000
	maxCorners  = 3 * maxVertices
	maxParts    = 2000
	maxDepth    = 256
)

// vertexMemory is the bytes that a vertex, or two triangles, take while a model is measured.
const vertexMemory = 64

// glTF's numbers for the types of component and for the ways to join vertices.
const (
	typeInt8, typeUint8, typeInt16, typeUint16, typeUint32, typeFloat = 5120, 5121, 5122, 5123, 5125, 5126
	modeTriangles, modeStrip, modeFan                                 = 4, 5, 6
)

var (
	errAccessor = errors.New("the model is damaged: a mesh names data that it does not have")
	errTooFine  = PastLimit("it is past the limit of %d vertices or triangles, or %d parts, for a model", maxVertices, maxParts)
)

// surface is a model's triangles in its rest pose.
type surface struct {
	points  []scene.Vec3
	corners []uint32
}

// tracer follows a document's nodes to its surface.
type tracer struct {
	surface
	bin                     []byte
	nodes, views, accessors []object
	world                   map[int]mgl64.Mat4
	order                   []int
}

func (d *document) surface(budget Budget) (*surface, error) {
	t := tracer{
		bin: d.bin, nodes: d.root.objects("nodes"), views: d.root.objects("bufferViews"),
		accessors: d.root.objects("accessors"), world: map[int]mgl64.Mat4{},
	}
	if err := t.checkCounts(); err != nil {
		return nil, err
	}
	for _, root := range at(d.root.objects("scenes"), d.root.count("scene", 0)).numbers("nodes") {
		if err := t.place(int(root), mgl64.Ident4(), 0); err != nil {
			return nil, err
		}
	}
	meshes, skins, parts := d.root.objects("meshes"), d.root.objects("skins"), 0
	for _, index := range t.order {
		primitives := at(meshes, t.nodes[index].count("mesh", -1)).objects("primitives")
		parts += len(primitives)
		if parts > maxParts {
			return nil, errTooFine
		}
		for _, primitive := range primitives {
			before := len(t.points) + len(t.corners)/6
			err := t.add(primitive, t.world[index], at(skins, t.nodes[index].count("skin", -1)))
			added := int64(len(t.points) + len(t.corners)/6 - before)
			if err := cmp.Or(err, budget.spend(vertexPixels*added), budget.Take(vertexMemory*added)); err != nil {
				return nil, err
			}
		}
	}
	if len(t.corners) == 0 {
		return nil, errors.New("the model has no faces")
	}
	return &t.surface, nil
}

// checkCounts bounds the accessors that have no data, which a browser fills with zeros.
func (t *tracer) checkCounts() error {
	empty := 0
	for _, a := range t.accessors {
		if a.count("count", -1) < 0 {
			return errAccessor
		}
		if at(t.views, a.count("bufferView", -1)) == nil {
			empty += a.count("count", 0)
			if empty > maxCorners {
				return errTooFine
			}
		}
	}
	return nil
}

func (t *tracer) place(index int, parent mgl64.Mat4, depth int) error {
	node := at(t.nodes, index)
	if _, seen := t.world[index]; seen || node == nil || depth > maxDepth {
		return errors.New("the model is damaged: its nodes do not form a tree")
	}
	local := mgl64.Ident4()
	if v := node.numbers("translation"); len(v) == 3 {
		local = mgl64.Translate3D(v[0], v[1], v[2])
	}
	if q := node.numbers("rotation"); len(q) == 4 {
		local = local.Mul4(mgl64.Quat{W: q[3], V: mgl64.Vec3(q[:3])}.Normalize().Mat4())
	}
	if v := node.numbers("scale"); len(v) == 3 {
		local = local.Mul4(mgl64.Scale3D(v[0], v[1], v[2]))
	}
	if m := node.numbers("matrix"); len(m) == 16 {
		local = mgl64.Mat4(m)
	}
	t.world[index], t.order = parent.Mul4(local), append(t.order, index)
	for _, child := range node.numbers("children") {
		if err := t.place(int(child), t.world[index], depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (t *tracer) add(primitive object, world mgl64.Mat4, skin object) error {
	mode, attributes := primitive.count("mode", modeTriangles), primitive.object("attributes")
	if mode < modeTriangles || attributes["POSITION"] == nil {
		return nil
	}
	positions, err := t.open(attributes, "POSITION", 3)
	if err != nil {
		return err
	}
	indices := accessor{count: positions.count}
	if primitive["indices"] != nil {
		indices, err = t.open(primitive, "indices", 1)
		if err != nil {
			return err
		}
	}
	step, first := 1, len(t.points)
	if mode == modeTriangles {
		step = 3
	}
	if first+positions.count > maxVertices || len(t.corners)+3*indices.count/step > maxCorners {
		return errTooFine
	}
	matrixOf := t.skinning(attributes, skin, positions.count, world)
	for i := range positions.count {
		point := mgl64.Vec4{positions.at(i, 0), positions.at(i, 1), positions.at(i, 2), 1}
		t.points = append(t.points, scene.Vec3(matrixOf(i).Mul4x1(point).Vec3()))
	}
	for i := 0; i+2 < indices.count; i += step {
		triangle := [3]int{i, i + 1, i + 2}
		if mode == modeFan {
			triangle[0] = 0
		} else if mode == modeStrip && i%2 == 1 {
			triangle = [3]int{i + 1, i, i + 2}
		}
		for _, corner := range triangle {
			if indices.width > 0 {
				corner = int(indices.at(corner, 0))
			}
			if corner < 0 || corner >= positions.count {
				return errAccessor
			}
			t.corners = append(t.corners, uint32(first+corner))
		}
	}
	return nil
}

// skinning returns each vertex's matrix. A skinned mesh follows its joints and not its own node.
func (t *tracer) skinning(attributes, skin object, vertices int, world mgl64.Mat4) func(vertex int) mgl64.Mat4 {
	joints, noJoints := t.open(attributes, "JOINTS_0", 4)
	weights, noWeights := t.open(attributes, "WEIGHTS_0", 4)
	if skin == nil || noJoints != nil || noWeights != nil || min(joints.count, weights.count) < vertices {
		return func(int) mgl64.Mat4 { return world }
	}
	binds, _ := t.open(skin, "inverseBindMatrices", 16) // with none, each is the identity
	nodes, _ := skin["joints"].([]any)
	bones := map[int]mgl64.Mat4{}
	bone := func(joint int) mgl64.Mat4 {
		m, known := bones[joint]
		if !known && joint >= 0 && joint < len(nodes) {
			bind := mgl64.Ident4()
			for k := 0; k < 16 && joint < binds.count; k++ {
				bind[k] = binds.at(joint, k)
			}
			node, _ := nodes[joint].(float64)
			m = t.world[int(node)].Mul4(bind)
			bones[joint] = m
		}
		return m
	}
	return func(vertex int) mgl64.Mat4 {
		var sum mgl64.Mat4
		for k := range 4 {
			if weight := weights.at(vertex, k); weight > 0 {
				sum = sum.Add(bone(int(joints.at(vertex, k))).Mul(weight))
			}
		}
		if sum[15] == 0 {
			return world
		}
		return sum.Mul(1 / sum[15])
	}
}

// accessor is a checked array of vectors.
type accessor struct {
	data                       []byte
	count, stride, kind, width int
	normalized                 bool
}

var widths = map[int]int{typeInt8: 1, typeUint8: 1, typeInt16: 2, typeUint16: 2, typeUint32: 4, typeFloat: 4}

func (t *tracer) open(owner object, key string, components int) (accessor, error) {
	spec := at(t.accessors, owner.count(key, -1))
	view := at(t.views, spec.count("bufferView", -1))
	a := accessor{count: spec.count("count", 0), kind: spec.count("componentType", 0), normalized: spec["normalized"] == true}
	a.width = widths[a.kind]
	a.stride = max(view.count("byteStride", 0), components*a.width)
	data, err := span(t.bin, view)
	offset := spec.count("byteOffset", 0)
	if err != nil || a.width == 0 || a.count < 1 || offset < 0 ||
		int64(offset)+int64(a.count-1)*int64(a.stride)+int64(components*a.width) > int64(len(data)) {
		return accessor{}, errAccessor
	}
	a.data = data[offset:]
	return a, nil
}

func (a *accessor) at(index, component int) float64 {
	data := a.data[index*a.stride+component*a.width:]
	var value, most float64
	switch a.kind {
	case typeInt8:
		value, most = float64(int8(data[0])), math.MaxInt8
	case typeUint8:
		value, most = float64(data[0]), math.MaxUint8
	case typeInt16:
		value, most = float64(int16(binary.LittleEndian.Uint16(data))), math.MaxInt16
	case typeUint16:
		value, most = float64(binary.LittleEndian.Uint16(data)), math.MaxUint16
	case typeUint32:
		return float64(binary.LittleEndian.Uint32(data))
	default:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
	}
	if a.normalized {
		return max(value/most, -1)
	}
	return value
}
