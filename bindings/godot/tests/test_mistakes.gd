extends Case


func test_no_world() -> void:
	expect_warning("test_no_world/.*Lost: there is no world")
	var walker := add_character(Vector3.ZERO, add_named(EnfiladeAgent3D.new(), "Lost"))
	await frames(3)
	check(walker.part.get_next_path_position() == walker.global_position, "it stays")
	expect_warning("Unheard: there is no world")
	add(EnfiladeSound3D.new(), self, {name = "Unheard"}).play()


func add_named(node: Node, title: String) -> Node:
	node.name = title
	return node


func test_a_world_that_cannot_start() -> void:
	expect_warning("Empty: there is nothing to bake")
	expect_warning("Empty: it has no level yet")
	var world: EnfiladeWorld3D = add(EnfiladeWorld3D.new(), self, {name = "Empty"})
	await frames(3)
	check(world.find_path(Vector3.ZERO, Vector3.ONE).is_empty(), "there is no path")
	world.bake()
	check(not await world.bake_finished, "the bake fails")
	add_yard()
	expect_warning("Broken: .*")
	var level := EnfiladeLevel.new()
	level.data = PackedByteArray([1, 2, 3])
	add(EnfiladeWorld3D.new(), self, {name = "Broken", level = level})
	expect_warning("Huge: .*walk")
	add(EnfiladeWorld3D.new(), self, {name = "Huge", agent_radius = 30.0, bake_in_background = false})
	expect_warning("Negative: .*radius")
	add(EnfiladeWorld3D.new(), self, {name = "Negative", agent_radius = -1.0, bake_in_background = false})
	expect_warning("Regionless: its navigation_region")
	add(EnfiladeWorld3D.new(), self, {name = "Regionless", navigation_region = ^"Nothing"})
	await frames(3)


func test_parts_that_cannot_work() -> void:
	add_yard()
	await add_world()
	var cases := {
		"Bodiless: make it a child": add(EnfiladeAgent3D.new(), self, {name = "Bodiless"}),
		"Flat: make it a child": add_character(Vector3(5, 0, 9), add_named(EnfiladeTarget2D.new(), "Flat")),
		"Alone: it has no squad": add_character(Vector3(5, 0, 0), add_named(EnfiladeMember3D.new(), "Alone")),
		"Outside: .*not on ground": add(EnfiladeAgent3D.new(), add(Node3D.new(), self, {position = Vector3(99, 0, 0)}), {name = "Outside"}),
		"Sizeless: give it a size": add(EnfiladeObstacle3D.new(), self, {name = "Sizeless"}),
		"Cheap: its travel_cost": add(EnfiladeArea3D.new(), self, {name = "Cheap", travel_cost = 0.5}),
		"Vast: give it a finite position": add(EnfiladeHazard3D.new(), self, {name = "Vast", radius = NAN}),
		"Dangling: .*not on ground": add(EnfiladeLink3D.new(), self, {name = "Dangling", end_position = Vector3(99, 0, 0)}),
		"Aimless: set its order_target": add(EnfiladeSquad3D.new(), self, {name = "Aimless", order = 1}),
	}
	for pattern: String in cases:
		expect_warning(pattern)
	expect_warning("Twice: its body has a member")
	add(EnfiladeTarget3D.new(), cases["Alone: it has no squad"], {name = "Twice"})
	expect_warning("Wide: its body's radius is 1.00")
	var wide := add_character(Vector3(-9, 0, 0), add_named(EnfiladeAgent3D.new(), "Wide"))
	wide.get_child(1).shape.radius = 1.0
	wide.part.radius = 0.5
	var working := add_character(Vector3(10, 0, -10), EnfiladeAgent3D.new())
	working.part.target_position = Vector3(10, 0, -15)
	await until(working.part.is_target_reached, 200, "the others work")
	check((await cases["Outside: .*not on ground"].find_cover(working)).status == &"failed", "a query still ends")


func test_bad_arguments() -> void:
	add_yard()
	var world := await add_world(self, {name = "World"})
	var agent: EnfiladeAgent3D = add_character(Vector3(5, 0, 0), add_named(EnfiladeAgent3D.new(), "Asker")).part
	expect_warning("Asker: a query was refused: there is no kind")
	check((await agent.query("covre", Vector3.ZERO)).status == &"failed", "a wrong kind")
	expect_warning("Asker: a query was refused: give a Vector3")
	check(not (await agent.find_cover(null)).found, "no threat")
	var gone := add(Node3D.new())
	var asking := agent.find_cover(gone)
	gone.free()
	check(not (await asking).found, "a threat that was freed")
	expect_warning("World: ")
	check(world.find_path(Vector3(NAN, 0, 0), Vector3.ZERO).is_empty(), "no number")
	expect_warning("Ordered: give a Vector3")
	add(EnfiladeSquad3D.new(), self, {name = "Ordered"}).attack("north")
	await frames(3)
