class_name Rays
## The engine's own ray casts, as the judge of what can be seen.


static func is_clear(node: Node3D, from: Vector3, to: Vector3) -> bool:
	var ray := PhysicsRayQueryParameters3D.create(from, to, 1)
	var hit := node.get_world_3d().direct_space_state.intersect_ray(ray)
	while hit.get("collider") is CharacterBody3D:
		ray.exclude += [hit.rid]
		hit = node.get_world_3d().direct_space_state.intersect_ray(ray)
	return hit.is_empty()


## Whether an eye sees the head, a shoulder, a hip or a knee of a body.
static func sees_body(node: Node3D, eye: Vector3, feet: Vector3, width: float, height: float) -> bool:
	var across := (feet - eye).cross(Vector3.UP).normalized() * 0.45 * width
	if is_clear(node, eye, feet + Vector3.UP * 0.97 * height):
		return true
	for part: float in [0.25, 0.5, 0.8]:
		for side: float in [-1.0, 0.0, 1.0]:
			if is_clear(node, eye, feet + Vector3.UP * part * height + across * side):
				return true
	return false
