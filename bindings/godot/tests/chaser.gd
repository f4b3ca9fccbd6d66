class_name Chaser
extends Soldier
## A guard as Godot's own navigation makes them: it runs to where an enemy was last seen or heard, and stops to shoot at one that it sees.
## It has the same senses as ours, from a member that it has taken over and that decides nothing.

const TURN_RATE := TAU

## Where any of its team last sensed an enemy. They share this array.
var leads: Array[Vector3]
var _seen := []
var _facing := Vector3.ZERO
var _wish := Vector3.ZERO
var _safe := Vector3.ZERO
var _hit_from := Vector3.ZERO
var _hit_wait := 0.0
var _member := EnfiladeMember3D.new()
var _agent := NavigationAgent3D.new()


func _ready() -> void:
	super()
	_facing = -global_basis.z
	_member.controlled = true
	_member.enemy_noticed.connect(_seen.append)
	_member.enemy_lost.connect(_seen.erase)
	_member.sound_heard.connect(func(at: Vector3) -> void: leads[0] = at)
	_agent.radius = 0.4
	_agent.max_speed = SPEED
	_agent.path_desired_distance = 0.6
	_agent.avoidance_enabled = true
	_agent.velocity_computed.connect(func(safe: Vector3) -> void: _safe = safe)
	add_child(_member)
	add_child(_agent)
	was_hit.connect(_turn_to)
	died.connect(_member.report_death)
	died.connect(queue_free)


func _physics_process(delta: float) -> void:
	var enemy := _nearest_enemy()
	_hit_wait -= delta
	_wish = Vector3.ZERO
	var look := _hit_from - global_position if _hit_wait > 0.0 else _facing
	if enemy:
		leads[0] = enemy.global_position
		look = enemy.global_position - global_position
	else:
		if _agent.target_position.distance_to(leads[0]) > 0.5:
			_agent.target_position = leads[0]
		elif _agent.is_navigation_finished():
			leads[0] = Vector3(randf_range(-20, 20), 0, randf_range(-13, 13))
		_wish = (_agent.get_next_path_position() - global_position).slide(Vector3.UP).normalized() * SPEED
		look = look if _hit_wait > 0.0 or _wish == Vector3.ZERO else _wish
	_agent.velocity = _wish
	var turn := _facing.signed_angle_to(look.slide(Vector3.UP), Vector3.UP)
	_facing = _facing.rotated(Vector3.UP, clampf(turn, -TURN_RATE * delta, TURN_RATE * delta))
	move(velocity.slide(Vector3.UP).move_toward(Vector3.ZERO if enemy else _safe, 16.0 * delta), _facing, delta)
	if enemy and absf(turn) < 0.2:
		var chest := enemy.global_position + Vector3.UP * 0.8 * enemy.height()
		shoot_at(chest)
	if rounds == 0 or (not enemy and rounds < MAGAZINE / 2.0):
		reload()


func _nearest_enemy() -> Soldier:
	var nearest: Soldier = null
	for enemy: Variant in _seen:
		if is_instance_valid(enemy) and enemy.health > 0.0:
			if not nearest or position.distance_to(enemy.position) < position.distance_to(nearest.position):
				nearest = enemy
	return nearest


func _turn_to(from: Vector3) -> void:
	_hit_from = from
	_hit_wait = 1.0
