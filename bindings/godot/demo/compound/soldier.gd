class_name Soldier
extends CharacterBody3D
## A body with health and a rifle. The player and the guards are both this.

signal was_hit(from: Vector3)
signal died

const GRAVITY := 14.0
const STANDING_HEIGHT := 1.8
const CROUCHING_HEIGHT := 1.0
const SPEED := 4.5
const DAMAGE := 10.0
const SHOT_INTERVAL := 0.2
const RANGE := 40.0
const MAGAZINE := 20
const RELOAD_TIME := 2.0
## Radians. It is three times as much at a run.
const SPREAD := 0.025

@export var max_health := 100.0
@export var colour := Color.WHITE
## Soldiers of one side do not hurt each other with their rifles.
@export var side := 0

var health := 0.0
var rounds := MAGAZINE
var crouching := false:
	set(value):
		if value != crouching:
			crouching = value
			_fit_shape()
var _shot_wait := 0.0
var _reload_wait := 0.0

@onready var _shape: CollisionShape3D = $Shape
@onready var _figure: Node3D = $Figure
@onready var _shot: EnfiladeSound3D = $Shot


func _ready() -> void:
	health = max_health
	var cloth := StandardMaterial3D.new()
	cloth.albedo_color = colour
	($Figure/Torso as MeshInstance3D).material_override = cloth
	($Figure/Helmet as MeshInstance3D).material_override = cloth


## Moves for one frame at a level velocity, and turns to look along [param facing].
func move(level_velocity: Vector3, facing: Vector3, delta: float) -> void:
	velocity = Vector3(level_velocity.x, velocity.y - GRAVITY * delta, level_velocity.z)
	move_and_slide()
	rotation.y = atan2(-facing.x, -facing.z)
	_figure.scale.y = move_toward(_figure.scale.y, height() / STANDING_HEIGHT, 5.0 * delta)
	_shot_wait -= delta
	if _reload_wait > 0.0:
		_reload_wait -= delta
		if _reload_wait <= 0.0:
			rounds = MAGAZINE


func height() -> float:
	return CROUCHING_HEIGHT if crouching else STANDING_HEIGHT


func eyes() -> Vector3:
	return global_position + Vector3.UP * (height() - 0.1)


func reload() -> void:
	if _reload_wait <= 0.0:
		_reload_wait = RELOAD_TIME


## Fires a round at a point if the rifle is ready. [param error] is added to its spread, in radians.
func shoot_at(point: Vector3, error := 0.0) -> void:
	if _shot_wait > 0.0 or _reload_wait > 0.0 or rounds == 0:
		return
	_shot_wait = SHOT_INTERVAL
	rounds -= 1
	_shot.play()
	var spread := (SPREAD + error) * (1.0 + 2.0 * minf(get_real_velocity().length() / SPEED, 1.0))
	var scatter := Vector3(randfn(0.0, spread), randfn(0.0, spread), randfn(0.0, spread))
	var end := eyes() + (eyes().direction_to(point) + scatter).normalized() * RANGE
	var hit := _cast(eyes(), end)
	Effects.tracer(self, _figure.to_global(Vector3(0.22, 1.35, -0.9)), hit.get("position", end), colour)
	var victim := hit.get("collider") as Soldier
	if victim and victim.side != side:
		victim.hurt(DAMAGE, global_position)


func hurt(damage: float, from: Vector3) -> void:
	if health <= 0.0:
		return
	health -= damage
	was_hit.emit(from)
	if health <= 0.0:
		died.emit()


func _cast(from: Vector3, to: Vector3) -> Dictionary:
	var ray := PhysicsRayQueryParameters3D.create(from, to, collision_mask, [get_rid()])
	return get_world_3d().direct_space_state.intersect_ray(ray)


func _fit_shape() -> void:
	(_shape.shape as CapsuleShape3D).height = height()
	_shape.position.y = 0.5 * height()
