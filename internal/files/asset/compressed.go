package asset

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/baize/baize/internal/files/decode"
)

// Compressed meshes are decoded here and stored plain, since their colliders are made of their triangles.

var componentsOf = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}

func meshoptOf(owner object) object {
	for _, name := range meshoptExtensions {
		if extension := owner.object("extensions").object(name); extension != nil {
			return extension
		}
	}
	return nil
}

// decoding runs a decoder, and then pays for the bytes that it has added to the buffer in place of its own.
func (p *packer) decoding(format string, run func(decode.Meter) error) error {
	held, before := p.budget.Memory.Held(), len(p.bin)
	err := run(p.budget.meter())
	p.budget.Memory.Keep(held)
	if err == nil {
		err = p.budget.checkBytes(len(p.bin))
	}
	if err != nil {
		return fmt.Errorf("decoding its %s mesh: %w", format, err)
	}
	if err := p.budget.spend(int64(len(p.bin) - before)); err != nil {
		return err
	}
	return p.budget.Take(modelCopies * int64(len(p.bin)-before))
}

// expandView makes a view name the decoded bytes of a meshopt stream.
func (p *packer) expandView(view, extension object, stream []byte) error {
	return p.decoding("meshopt", func(meter decode.Meter) error {
		count, stride := extension.count("count", -1), extension.count("byteStride", -1)
		if err := p.budget.checkBytes(len(p.bin) + count*stride); err != nil {
			return err
		}
		data, err := decode.Meshopt(stream, count, stride, extension.text("mode"), extension.text("filter"), meter)
		view["buffer"], view["byteOffset"], view["byteLength"] = 0.0, float64(p.store(data)), float64(len(data))
		return err
	})
}

// expandDraco gives the accessors of each Draco primitive their data.
func (p *packer) expandDraco() error {
	views, accessors, expanded := p.root.objects("bufferViews"), p.root.objects("accessors"), map[string]bool{}
	for _, mesh := range p.root.objects("meshes") {
		for _, primitive := range mesh.objects("primitives") {
			extension := primitive.object("extensions").object(dracoExtension)
			if extension == nil {
				continue
			}
			primitive["mode"] = float64(modeTriangles)
			if primitive["indices"] == nil {
				accessors = append(accessors, object{"type": "SCALAR"})
				primitive["indices"] = p.root.add("accessors", accessors[len(accessors)-1])
			}
			key := fmt.Sprint(primitive["attributes"], primitive["indices"])
			if expanded[key] { // as one mesh in several materials is
				continue
			}
			expanded[key] = true
			if len(expanded) > maxParts {
				return errTooFine
			}
			stream, err := span(p.bin, at(views, extension.count("bufferView", -1)))
			if err == nil {
				err = p.expandPrimitive(primitive, extension.object("attributes"), stream, accessors)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *packer) expandPrimitive(primitive, ids object, stream []byte, accessors []object) error {
	var wanted []decode.Attribute
	var filled []object
	for _, name := range slices.Sorted(maps.Keys(ids)) {
		if spec := at(accessors, primitive.object("attributes").count(name, -1)); spec != nil {
			wanted = append(wanted, decode.Attribute{ID: uint32(ids.count(name, -1)), Type: spec.count("componentType", 0), Components: componentsOf[spec.text("type")]})
			filled = append(filled, spec)
		}
	}
	indices := at(accessors, primitive.count("indices", -1))
	if indices == nil {
		return errAccessor
	}
	fill := func(spec object, data []byte, count int) {
		spec["bufferView"], spec["count"] = p.addView(data), float64(count)
		delete(spec, "byteOffset")
	}
	return p.decoding("Draco", func(meter decode.Meter) error {
		mesh, err := decode.Draco(stream, wanted, meter)
		if err != nil {
			return err
		}
		for i, spec := range filled {
			fill(spec, mesh.Attributes[i], mesh.Vertices)
		}
		corners := len(mesh.Indices) / 4
		indices["componentType"] = float64(typeUint32)
		if mesh.Vertices < math.MaxUint16 {
			for i := range corners {
				binary.LittleEndian.PutUint16(mesh.Indices[2*i:], binary.LittleEndian.Uint16(mesh.Indices[4*i:]))
			}
			indices["componentType"], mesh.Indices = float64(typeUint16), mesh.Indices[:2*corners]
		}
		fill(indices, mesh.Indices, corners)
		return nil
	})
}
