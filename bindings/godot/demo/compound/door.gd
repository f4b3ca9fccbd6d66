class_name Door
extends AnimatableBody3D
## Sinks into the floor when the player uses it. Its obstacle moves with it, so routes and sight follow by themselves.

const REACH := 3.0
const TRAVEL := 2.7
const SPEED := 6.0

@export var player: Node3D
@export var is_open := true

@onready var _shut := position


func _physics_process(delta: float) -> void:
	position = position.move_toward(_shut + Vector3.DOWN * (TRAVEL if is_open else 0.0), SPEED * delta)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("use") and player.global_position.distance_to(_shut) < REACH:
		is_open = not is_open
