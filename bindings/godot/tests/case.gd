class_name Case
extends Node
## What the tests build their scenes with.


func check(holds: bool, what: String) -> void:
	if not holds:
		print("FAILED %s: %s" % [name, what])


## Announces a warning that must be logged, as a regular expression.
func expect_warning(pattern: String) -> void:
	print("expect warning: ", pattern)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame


## Waits for a condition, and fails the test if that takes more than so many frames.
func until(condition: Callable, most_frames: int, what: String) -> void:
	for frame in most_frames:
		await get_tree().physics_frame
		if condition.call():
			return
	check(false, "timed out: " + what)


func add(node: Node, parent: Node = self, properties := {}) -> Node:
	for key: String in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	return node


func add_box(at: Vector3, size: Vector3, parent: Node = self, body: PhysicsBody3D = StaticBody3D.new()) -> PhysicsBody3D:
	var shape := BoxShape3D.new()
	shape.size = size
	add(CollisionShape3D.new(), body, {shape = shape})
	return add(body, parent, {position = at})


## A floor of 40 m square, and a wall along z that leaves 5 m free at each end.
func add_yard(parent: Node = self) -> void:
	add_box(Vector3(0, -0.5, 0), Vector3(40, 1, 40), parent)
	add_box(Vector3(0, 1.5, 0), Vector3(1, 3, 30), parent)


func add_world(parent: Node = self, properties := {}) -> EnfiladeWorld3D:
	var world: EnfiladeWorld3D = add(EnfiladeWorld3D.new(), parent, properties.merged({bake_in_background = false}))
	await until(world.is_running, 5, "the world starts")
	return world


## Godot's default capsule, whose origin is a metre above its feet. It walks as its part says.
func add_character(feet: Vector3, part: Node, parent: Node = self) -> Walker:
	var body := Walker.new()
	body.part = add(part, body)
	add(CollisionShape3D.new(), body, {shape = CapsuleShape3D.new()})
	return add(body, parent, {position = feet + Vector3.UP})


func length_of(path: Variant) -> float:
	var length := 0.0
	for corner: int in range(1, path.size()):
		length += path[corner - 1].distance_to(path[corner])
	return length


## Runs the `enfilade` command, which must succeed, and gives what it printed.
func enfilade(arguments: PackedStringArray) -> String:
	var output := []
	var status := OS.execute(OS.get_cmdline_user_args()[0], arguments, output, true)
	check(status == 0, "enfilade %s: %s" % [arguments[0], output])
	return output[0]


class Walker:
	extends CharacterBody3D

	var part: Node

	func _physics_process(delta: float) -> void:
		var wish: Variant = part.get("velocity") if is_instance_valid(part) else null
		if wish is Vector3:
			velocity = Vector3(wish.x, velocity.y - 9.8 * delta, wish.z)
			move_and_slide()

	func feet() -> Vector3:
		return global_position + Vector3.DOWN
