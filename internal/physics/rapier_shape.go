package physics

import "github.com/baize/baize/room/scene"

func (r *rapier) box(size scene.Vec3) pointer {
	return r.object("rawshape_cuboid", f32(size[0]/2), f32(size[1]/2), f32(size[2]/2))
}

func (r *rapier) cylinder(diameter, height float64) pointer {
	return r.object("rawshape_cylinder", f32(height/2), f32(diameter/2))
}

func (r *rapier) ball(diameter float64) pointer { return r.object("rawshape_ball", f32(diameter/2)) }

// hull returns 0 for points that enclose nothing.
func (r *rapier) hull(points []scene.Vec3, size scene.Vec3) pointer {
	at, length := r.givePoints(points, size)
	return r.object("rawshape_convexHull", at, length)
}

// mesh returns 0 for triangles that make no surface.
func (r *rapier) mesh(points []scene.Vec3, size scene.Vec3, triangles []uint32) pointer {
	const fixInternalEdges = 144 // or a sliding piece trips on the seams of a flat floor
	at, length := r.givePoints(points, size)
	return r.object("rawshape_trimesh", at, length, r.give(triangles), uint64(len(triangles)), fixInternalEdges)
}

// freeShape is safe while colliders use the shape: they hold references of their own.
func (r *rapier) freeShape(shape pointer) { r.call("__wbg_rawshape_free", shape, 0) }
