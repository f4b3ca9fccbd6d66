extends Figure
## A figure that the keyboard and the mouse control.

const SPEED := 150.0

@onready var _target: EnfiladeTarget2D = $Target
@onready var _start := global_position


func _ready() -> void:
	died.connect(_respawn)


func _physics_process(_delta: float) -> void:
	crouching = Input.is_action_pressed("crouch")
	_target.crouching = crouching
	velocity = Input.get_vector("left", "right", "up", "down") * SPEED * (0.5 if crouching else 1.0)
	move_and_slide()
	facing = global_position.direction_to(get_global_mouse_position())
	if Input.is_action_pressed("fire"):
		shoot_at(get_global_mouse_position())


func _respawn() -> void:
	_target.report_death()
	global_position = _start
	health = MAX_HEALTH
	_target.revive()
