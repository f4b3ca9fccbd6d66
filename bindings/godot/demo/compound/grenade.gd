class_name Grenade
extends RigidBody3D
## Guards keep away from it because it has a hazard as its child.

const FUSE := 3.0
const DAMAGE := 150.0
const FLIGHT_TIME := 1.1
const MAX_THROW := 16.0

@onready var _hazard: EnfiladeHazard3D = $Hazard


func _ready() -> void:
	get_tree().create_timer(FUSE, false, true).timeout.connect(_explode)
	body_entered.connect(_land)


func throw(from: Vector3, to: Vector3) -> void:
	global_position = from
	linear_velocity = (to - Vector3.UP - from).limit_length(MAX_THROW) / FLIGHT_TIME + Vector3.UP * 4.9 * FLIGHT_TIME


func _land(_body: Node) -> void:
	_hazard.enabled = true
	linear_damp = 5.0
	($Ring as Node3D).show()


func _explode() -> void:
	($Bang as EnfiladeSound3D).play()
	Effects.blast(self, _hazard.radius)
	for soldier: Soldier in get_tree().get_nodes_in_group("soldiers"):
		var nearness := 1.0 - global_position.distance_to(soldier.global_position) / _hazard.radius
		var ray := PhysicsRayQueryParameters3D.create(global_position, soldier.eyes(), collision_mask)
		if nearness > 0.0 and get_world_3d().direct_space_state.intersect_ray(ray).is_empty():
			soldier.hurt(DAMAGE * nearness, global_position)
	queue_free()
