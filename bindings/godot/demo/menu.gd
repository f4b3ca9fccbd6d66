extends CanvasLayer
## The keys that both scenes share, and the text that lists them.

@export var world: Node
@export var squad: Node
@export_file("*.tscn") var other_scene: String
@export var controls: String

@onready var _status: Label = $Status


func _ready() -> void:
	($Help as Label).text = controls + "\nL debug lines     K record     R restart     Tab other scene"


func _process(_delta: float) -> void:
	var guards: Array[Node] = squad.call("get_bodies")
	_status.text = "Guards: %d, %s" % [guards.size(), squad.get("alertness")]
	if guards.is_empty():
		_status.text = "No guards are left" if world.call("is_running") else "Baking"
	if world.get("record"):
		_status.text += "     Recording"


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("lines"):
		world.set("debug_draw", not world.get("debug_draw"))
	elif event.is_action_pressed("record"):
		world.set("record", not world.get("record"))
	elif event.is_action_pressed("restart"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed("other_scene"):
		get_tree().change_scene_to_file(other_scene)
