extends Camera3D
## Follows the player from above, and lets the view through the deck while the player is under that.

## It moves only this part as far as the player, so that most of the level stays in view.
const FOLLOWING := 0.25

@export var player: Node3D
@export var deck: CSGBox3D

@onready var _offset := global_position - player.global_position * FOLLOWING


func _process(delta: float) -> void:
	global_position = global_position.lerp(player.global_position * FOLLOWING + _offset, minf(5.0 * delta, 1.0))
	var local := deck.to_local(player.global_position)
	var is_under := local.y < -0.5 and absf(local.x) < 0.5 * deck.size.x + 1.0 and local.z < 0.5 * deck.size.z + 1.0
	var material := deck.material as StandardMaterial3D
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA if is_under else BaseMaterial3D.TRANSPARENCY_DISABLED
