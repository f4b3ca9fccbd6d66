extends Figure
## A figure that does what its squad's member intends.

@onready var member: EnfiladeMember2D = $Member


func _ready() -> void:
	was_hit.connect(member.report_hit)
	died.connect(member.report_death)
	died.connect(queue_free)


func _physics_process(_delta: float) -> void:
	velocity = member.velocity
	move_and_slide()
	facing = member.facing
	crouching = member.crouching
	caption = member.state
	member.health = float(health) / MAX_HEALTH
	if member.firing:
		shoot_at(member.aim_position)
