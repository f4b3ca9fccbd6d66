class_name Figure
extends CharacterBody2D
## A circle with health and a gun. The player and the guards are both this.

signal was_hit(from: Vector2)
signal died

const RADIUS := 11.0
const MAX_HEALTH := 12
const SHOT_INTERVAL := 0.25
const RANGE := 520.0
const SPREAD := 0.04
const WALLS_AND_CHARACTERS := 0b011
const LOW_COVER := 0b100

@export var colour := Color(0.2, 0.55, 1.0)

var health := MAX_HEALTH
var crouching := false
var facing := Vector2.RIGHT
var caption := ""
var _shot_wait := 0.0
var _shot_end := Vector2.ZERO


func _process(delta: float) -> void:
	_shot_wait -= delta
	queue_redraw()


func _draw() -> void:
	if _shot_wait > 0.6 * SHOT_INTERVAL:
		draw_line(Vector2.ZERO, to_local(_shot_end), colour.lightened(0.6), 1.5, true)
	draw_line(Vector2.ZERO, facing * 20.0, Color.BLACK, 4.0, true)
	draw_circle(Vector2.ZERO, 0.7 * RADIUS if crouching else RADIUS, colour, true, -1.0, true)
	draw_line(Vector2(-RADIUS, 16.0), Vector2(RADIUS * (2.0 * health / MAX_HEALTH - 1.0), 16.0), Color.LIGHT_GREEN, 2.0)
	draw_string_outline(ThemeDB.fallback_font, Vector2(-80.0, -18.0), caption, HORIZONTAL_ALIGNMENT_CENTER, 160.0, 16, 6, Color.BLACK)
	draw_string(ThemeDB.fallback_font, Vector2(-80.0, -18.0), caption, HORIZONTAL_ALIGNMENT_CENTER, 160.0, 16)


## A shot passes over low cover, unless whoever fires it or whoever it would hit is crouching.
func shoot_at(point: Vector2) -> void:
	if _shot_wait > 0.0:
		return
	_shot_wait = SHOT_INTERVAL
	($Shot as EnfiladeSound2D).play()
	var end := global_position + global_position.direction_to(point).rotated(randfn(0.0, SPREAD)) * RANGE
	var hit := _cast(end, WALLS_AND_CHARACTERS)
	var victim := hit.get("collider") as Figure
	if crouching or (victim and victim.crouching):
		hit = _cast(end, WALLS_AND_CHARACTERS | LOW_COVER)
		victim = hit.get("collider") as Figure
	_shot_end = hit.get("position", end)
	if victim and victim.colour != colour:
		victim.health -= 1
		victim.was_hit.emit(global_position)
		if victim.health == 0:
			victim.died.emit()


func _cast(end: Vector2, mask: int) -> Dictionary:
	return get_world_2d().direct_space_state.intersect_ray(PhysicsRayQueryParameters2D.create(global_position, end, mask, [get_rid()]))
