extends SceneTree
## Plays two-minute fights in the demo against a scripted player, with the engine's physics moving every body.
## It counts stuck guards, and has the engine's ray casts judge their cover. The player is invulnerable and guards come back,
## so that a fight lasts. Its argument is the number of fights.

const FRAMES := 120 * 60
## A guard is stuck if it means to move for this many frames, and gets less than a metre from where it was.
const STUCK_FRAMES := 4 * 60
const GUARD: PackedScene = preload("res://compound/guard.tscn")

var stuck := 0
var kills := 0
var states := {}
## Each is [exposed, judged].
var answers: Array[int] = [0, 0]
var hides: Array[int] = [0, 0]

var scene: Node3D
var player: Player
var squad: EnfiladeSquad3D
var _anchors := {}
var _still_frames := 0
var _is_known := false


func _initialize() -> void:
	var fights := int(OS.get_cmdline_user_args()[0])
	for fight in fights:
		await play(fight)
	print("%d fights: %d stuck guards, %d guards killed" % [fights, stuck, kills])
	print("Exposed: %d of %d answers to cover queries, and %d of %d guards that hid" % (answers + hides))
	print("States: ", ", ".join(states.keys()))
	var exposed := answers[0] + hides[0]
	if stuck > 0 or answers[1] == 0 or (fights >= 20 and exposed > 0.02 * (answers[1] + hides[1])):
		print("FAILED")
	print("Finished.")
	quit()


func play(fight: int) -> void:
	seed(fight)
	scene = load("res://compound/compound.tscn").instantiate()
	var world: EnfiladeWorld3D = scene.get_node("World")
	world.bake_in_background = false
	root.add_child(scene)
	await world.started
	player = scene.get_node("Player")
	squad = scene.get_node("Guards")
	player.set_physics_process(false)
	player.max_health = 1e9
	player.health = 1e9
	var legs := EnfiladeAgent3D.new()
	legs.team = &"player"
	player.add_child(legs)
	var rest := 0
	_anchors.clear()
	for frame in FRAMES:
		await physics_frame
		if legs.is_navigation_finished() or legs.status == &"blocked":
			rest -= 1
			if rest < 0:
				rest = randi_range(120, 600)
				legs.target_position = world.get_random_point(player.global_position, 25.0)
		act(frame, legs)
		var guards := squad.get_bodies()
		for guard: Guard in guards:
			watch(guard, fight, frame)
		if frame % 60 == 0 and not guards.is_empty():
			judge_query(guards.pick_random())
		if frame % 300 == 299 and guards.size() < 4:
			var guard: Guard = GUARD.instantiate()
			guard.position = Vector3(20, 0, randf_range(-8, 0))
			squad.add_child(guard)
			kills += 1
	scene.free()


## The player runs, jumps, crouches, fires in bursts, throws grenades and uses the door.
func act(frame: int, legs: EnfiladeAgent3D) -> void:
	var seen := squad.get_bodies().filter(func(it: Guard) -> bool: return frame % 12 == 0 and Rays.is_clear(player, player.eyes(), it.eyes()))
	var before := player.eyes()
	if frame % 150 == 0:
		player.crouching = randf() < 0.3
	player.run(legs.velocity.slide(Vector3.UP).limit_length(Soldier.SPEED) / Soldier.SPEED, player.global_position + legs.velocity, 1.0 / 60.0)
	if not legs.is_navigation_finished() and randf() < 0.004:
		player.jump()
	if not seen.is_empty() and frame % 240 < 90:
		player.shoot_at(seen[0].eyes() + Vector3.DOWN * 0.3, 0.04)
		if randf() < 0.08:
			player.throw_at(seen[0].eyes())
	var door: Door = scene.get_node("Door")
	var is_doorway_free := get_nodes_in_group("soldiers").all(func(it: Soldier) -> bool: return (it.position - door.position).slide(Vector3.UP).length() > 3.0)
	if frame % 900 == 899 and is_doorway_free:
		door.is_open = not door.is_open
	_still_frames = _still_frames + 1 if player.eyes().distance_to(before) < 0.002 else 0
	_is_known = _is_known and _still_frames > 0


func watch(guard: Guard, fight: int, frame: int) -> void:
	var member := guard.member
	states[member.state] = true
	var anchor: Array = _anchors.get_or_add(guard.get_instance_id(), [guard.position, 0, 0])
	if guard.position.distance_to(anchor[0]) > 1.0 or member.state in [&"peeking", &"hiding", &"fighting", &"suppressing"]:
		anchor[0] = guard.position
		anchor[1] = 0
	anchor[1] += int(member.velocity.length() > 0.3)
	if anchor[1] == STUCK_FRAMES:
		stuck += 1
		anchor[1] += 1
		print("Stuck in fight %d at frame %d: %s, %s at %s" % [fight, frame, member.state, member.reason, guard.position])

	# A guard that has hidden for half a second is judged once, if the player is where the squad last saw it.
	_is_known = _is_known or (member.enemy == player and _still_frames > 0)
	anchor[2] = anchor[2] + 1 if member.state == &"hiding" and member.velocity.length() < 0.1 else 0
	if anchor[2] == 30 and _is_known and _still_frames > 60:
		hides[1] += 1
		if Rays.sees_body(guard, player.eyes(), guard.position, 0.6, guard.height()):
			hides[0] += 1
			print("Exposed in fight %d at frame %d: %s at %s, %s high, from %s" % [fight, frame, member.reason, guard.position, guard.height(), player.eyes()])


## Asks for cover from where a guard stands, with a stand-in of the same size.
func judge_query(guard: Guard) -> void:
	var stand_in := Node3D.new()
	var shape := CollisionShape3D.new()
	var agent := EnfiladeAgent3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.35
	shape.shape.height = Soldier.STANDING_HEIGHT
	shape.position.y = 0.5 * Soldier.STANDING_HEIGHT
	agent.team = &"judges"
	agent.can_crouch = true
	stand_in.position = guard.position
	stand_in.add_child(shape)
	stand_in.add_child(agent)
	scene.add_child(stand_in)
	var eye := player.eyes()
	var cover: EnfiladeAnswer3D = await agent.find_cover(player)
	if cover.status == &"complete":
		answers[1] += 1
		answers[0] += int(Rays.sees_body(stand_in, eye, cover.position, 0.7, 0.95 if cover.crouching else Soldier.STANDING_HEIGHT))
	stand_in.queue_free()
