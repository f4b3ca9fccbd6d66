extends Case

const WEST := Vector2(110, 110)


func add_map(properties := {}) -> EnfiladeWorld2D:
	var demo: Node = load("res://top_down/top_down.tscn").instantiate()
	add(demo.get_node("Tiles").duplicate(), self, properties)
	demo.free()
	var world: EnfiladeWorld2D = add(EnfiladeWorld2D.new(), self, {low_cover_mask = 4, bake_in_background = false})
	await until(world.is_running, 5, "the world starts")
	return world


func add_figure(at: Vector2, part: Node) -> CharacterBody2D:
	var body := CharacterBody2D.new()
	add(part, body)
	add(CollisionShape2D.new(), body, {shape = CircleShape2D.new()})
	return add(body, self, {position = at, motion_mode = CharacterBody2D.MOTION_MODE_FLOATING, collision_layer = 2, collision_mask = 5})


func is_clear(world: Node2D, from: Vector2, to: Vector2, mask: int) -> bool:
	return world.get_world_2d().direct_space_state.intersect_ray(PhysicsRayQueryParameters2D.create(from, to, mask)).is_empty()


func test_paths_keep_clear_of_tiles_that_are_turned_and_shifted() -> void:
	var placement := Transform2D(0.4, Vector2(-900, 300))
	var world := await add_map({transform = placement})
	await frames(2)
	for attempt in 50:
		var goal := world.get_random_point(placement * WEST, INF)
		var path := world.find_path(placement * WEST, goal)
		check(path[-1].distance_to(goal) < 1.0 and Rect2(32, 32, 1216, 576).has_point(placement.affine_inverse() * goal), "it ends at %s" % goal)
		for corner in range(1, path.size()):
			check(is_clear(world, path[corner - 1], path[corner], 5), "physics finds each leg clear")


func test_an_agent_walks_in_pixels_and_waits_at_a_door() -> void:
	await add_map()
	var doors: Array[Node] = []
	for y: float in [160, 512]:
		doors.append(add(EnfiladeObstacle2D.new(), self, {position = Vector2(336, y), size = Vector2(32, 130)}))
	var agent := EnfiladeAgent2D.new()
	var body := add_figure(WEST, agent)
	agent.velocity_computed.connect(func(safe: Vector2) -> void:
		body.velocity = safe
		body.move_and_slide())
	agent.target_position = Vector2(1150, 560)
	await until(agent.is_navigation_finished, 600, "it stops")
	check(body.position.x < 336.0, "it is behind the doors")
	doors[0].enabled = false
	await until(agent.is_target_reached, 900, "it arrives")
	check(body.position.distance_to(agent.target_position) < 10.0, str(body.position))


func test_cover_is_behind_walls_or_crouching_behind_low_tiles() -> void:
	var world := await add_map()
	var agent := EnfiladeAgent2D.new()
	agent.can_crouch = true
	var body := add_figure(WEST, agent)
	var kinds := {}
	for attempt in 40:
		body.position = world.get_random_point(WEST, INF)
		var threat := world.get_random_point(body.position, 400.0)
		var cover: EnfiladeAnswer2D = await agent.find_cover(threat)
		if cover.status == &"complete":
			kinds[cover.crouching] = true
			check(not is_clear(world, threat, cover.position, 5 if cover.crouching else 1), "%s is hidden from %s" % [cover.position, threat])
	check(kinds.size() == 2, "both kinds were found")


func test_the_demos_guards_hunt_a_noisy_player() -> void:
	var demo := add(load("res://top_down/top_down.tscn").instantiate())
	await demo.get_node("World").started
	var player: Figure = demo.get_node("Player")
	player.position = Vector2(450, 160)
	await frames(2)
	player.shoot_at(Vector2.ZERO)
	await until(func() -> bool: return player.health < Figure.MAX_HEALTH, 1800, "they find and hit the player")
