class_name Player
extends Soldier
## A soldier that the keyboard and the mouse control.

const JUMP_SPEED := 6.2
const STEP_INTERVAL := 0.4
const GRENADE_INTERVAL := 1.5
## Health a second, after some seconds without a hit.
const HEALING := 25.0
const HEALING_DELAY := 4.0
const GRENADE: PackedScene = preload("res://compound/grenade.tscn")

var _step_wait := 0.0
var _grenade_wait := 0.0
var _healing_wait := 0.0

@onready var target: EnfiladeTarget3D = $Target
@onready var _steps: EnfiladeSound3D = $Steps
@onready var _label: Label3D = $Label
@onready var _start := global_position


func _ready() -> void:
	super()
	was_hit.connect(func(_from: Vector3) -> void: _healing_wait = HEALING_DELAY)
	died.connect(_respawn)


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("left", "right", "up", "down")
	var aim := _pointed_at()
	crouching = Input.is_action_pressed("crouch")
	if Input.is_action_just_pressed("jump"):
		jump()
	run(Vector3(stick.x, 0.0, stick.y), aim, delta)
	if Input.is_action_pressed("fire"):
		shoot_at(aim)
	if Input.is_action_just_pressed("grenade"):
		throw_at(aim)


func _process(_delta: float) -> void:
	_label.text = "%d%%" % (100.0 * health / max_health) if rounds > 0 else "reloading"


## Moves for one frame. Running is heard, and crouching is not.
func run(direction: Vector3, aim: Vector3, delta: float) -> void:
	move(direction * SPEED * (0.5 if crouching else 1.0), aim - global_position, delta)
	target.crouching = crouching
	_step_wait -= delta
	_grenade_wait -= delta
	_healing_wait -= delta
	if direction != Vector3.ZERO and not crouching and _step_wait <= 0.0:
		_step_wait = STEP_INTERVAL
		_steps.play()
	if _healing_wait <= 0.0:
		health = minf(health + HEALING * delta, max_health)
	if rounds == 0:
		reload()


func jump() -> void:
	if is_on_floor():
		velocity.y = JUMP_SPEED


func throw_at(point: Vector3) -> void:
	if _grenade_wait <= 0.0:
		_grenade_wait = GRENADE_INTERVAL
		var grenade: Grenade = GRENADE.instantiate()
		get_parent().add_child(grenade)
		grenade.throw(eyes(), point)


## The point under the mouse. On a floor, that is the height of a chest above it.
func _pointed_at() -> Vector3:
	var camera := get_viewport().get_camera_3d()
	var mouse := get_viewport().get_mouse_position()
	var from := camera.project_ray_origin(mouse)
	var to := from + camera.project_ray_normal(mouse) * 100.0
	var ceiling := _cast(eyes(), eyes() + Vector3.UP * 2.0)
	if ceiling:
		# The camera looks through the deck, and so must the mouse.
		from = from.lerp(to, inverse_lerp(from.y, to.y, ceiling.position.y - 0.05))
	var hit := _cast(from, to)
	var point: Vector3 = hit.get("position", to)
	return point if hit.get("collider") is Soldier else point + Vector3.UP * 1.2


func _respawn() -> void:
	target.report_death()
	global_position = _start
	health = max_health
	target.revive()
