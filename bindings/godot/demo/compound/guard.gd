class_name Guard
extends Soldier
## A soldier that does what its squad's member intends.

## The seconds for which a callout stays above its head.
const SPEECH_TIME := 1.5

const ALERTNESS_COLOURS: Dictionary[StringName, Color] = {
	&"unaware": Color.WHITE,
	&"suspicious": Color.YELLOW,
	&"fighting": Color(1.0, 0.62, 0.5),
	&"searching": Color.ORANGE,
}

## Radians that are added to the rifle's spread, as the profile's setting of this name says.
var aim_error := 0.0
var _speech := ""
var _speech_wait := 0.0

@onready var member: EnfiladeMember3D = $Member
@onready var _label: Label3D = $Label


func _ready() -> void:
	super()
	aim_error = (get_parent() as EnfiladeSquad3D).profile.get("aim_error")
	was_hit.connect(member.report_hit)
	died.connect(member.report_death)
	died.connect(queue_free)
	member.called_out.connect(_say)


func _physics_process(delta: float) -> void:
	crouching = member.crouching
	move(member.velocity, member.facing, delta)
	if member.firing:
		shoot_at(member.aim_position, aim_error)
	if member.reloading:
		reload()
	member.set_ammo(rounds)
	member.health = health / max_health


func _process(delta: float) -> void:
	_speech_wait -= delta
	_label.text = (_speech if _speech_wait > 0.0 else "") + member.state
	_label.modulate = ALERTNESS_COLOURS[member.alertness]


func _say(callout: StringName) -> void:
	# Its state already shows those that have the same words.
	if callout != member.state:
		_speech = "“%s%s!”\n" % [callout.left(1).to_upper(), callout.substr(1)]
		_speech_wait = SPEECH_TIME
